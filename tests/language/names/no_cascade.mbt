# What did not parse is not also reported as missing, and errors elsewhere are still found.
let limit = 3 + * 2 # error: expected
let twice = limit * 2

model M {
  var n: int = "none" # error: expected `int`, found `string`
  start state A {
    on go when n < limit -> B { n += twice }
    on lost -> C # error: there is no state `C`
  }
  state B
}
