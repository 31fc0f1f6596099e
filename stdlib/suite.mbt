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

  # Whether the script's own `test … of` cases count as coverage. The suite then runs them, and
  # plans only what they leave out.
  count_written: bool = true

  # The named set of `weights` to use, in place of the model's own.
  weights: weights

  # Makes the suite a weighted random walk of so many events, or for so long: `walk: 10min`.
  walk: amount

  # How to look for the best suite under `maximize` or `minimize`.
  search: Search = anneal

  # Each temperature of annealing is this share of the one before. Nearer to 1 is slower and better.
  cooling: real = 0.95

  # Multiplies the number of changes that a search tries.
  effort: real = 1
}

# The ways to search for a suite with an objective.
enum Search { anneal, incremental, greedy, genetic }

settings cover {
  # Every leaf state is visited.
  states: bool

  # Every event is taken, in any one state.
  events: bool

  # Every `on` is taken in each state that has it, with each of its outcomes.
  transitions: bool

  # Every two transitions that the model can take in a row.
  pairs: bool

  # Every so many transitions that the model can take in a row: `sequences(3)`.
  sequences: int

  # Every two events whose order matters, or of which one enables or disables the other, directly
  # after each other in each order that is possible. Arguments tell events apart too.
  interactions: bool

  # Every value of each parameter and, for an event with several, every two values together.
  values: bool

  # Every tag, by any one transition that has it.
  requirements: bool

  # Every way from the start to an end that repeats no configuration.
  paths: bool
}

# What `mbt merge` reads when it is given this script. Each text must be written out.
settings merge {
  # The files and folders of tests, in any format that mbt reads.
  from: [path] = []

  # The keywords that only verify, where `*` is any text. Letter case and `_` do not matter.
  verifications: [string] = []

  # The keywords that act, though their names or their steps suggest otherwise.
  actions: [string] = []
}
