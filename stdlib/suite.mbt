# What a `suite` can set, and what it can cover.

settings suite {
  # The most events in one test. Without it, a test is as long as is cheapest.
  length: int

  # The most tests. A `cover` is split evenly among them.
  tests: int

  # What each test after the first costs, in events. Raise it for an app that is slow to reset.
  restart_cost: int = 1

  # The events, states and tags that the tests keep away from.
  without: selection
}

settings cover {
  # Every leaf state is visited.
  states: bool

  # Every event is taken, in any one state.
  events: bool

  # Every `on` is taken in each state that has it, with each of its outcomes.
  transitions: bool
}
