use web

keyword shows(title: string) { expect heading(title) }
keyword shortcut() { click link("Pay") }

model M {
  memo id = ""
  start state A { on add(item in ["tea"]) -> B }
  state B
}

test "what may stand between events" of M {
  log "starting"
  add "tea"
  shows "Cart"
  expect text(id)
}

test "what may not" of M {
  ad "tea" # error: there is no event `ad`
  add 3 # error: expected `string`, found `int`
  add # error: `add` needs an argument for `item`
  add id # error: an event's argument cannot depend on the app
  add "tea" -> C # error: there is no state `C`
  shortcut # error: `shortcut` acts on the app, and is not an event of `M`
}

test "no model" { shows "A" -> B } # error: only an event in a `test … of`
test "no model" of N { go } # error: there is no model `N`
test "no model" {} # warning: two tests have this name
test "rows" for row in css("li").texts {} # error: so it cannot be in the rows of a test
