enum Light { on, off, on } # error: `on` is declared twice
enum Switch { off }
let x = 1
let x = 2 # error: `x` is declared twice
let y = off # error: more than one enum has a `off`

# Steps, functions and values are separate.
function same() = 1
keyword same() { pass }
let same = same()

keyword twice(a: int, a: int) { pass } # error: `a` is declared twice

model M {
  var n = 0
  var n = 1 # error: `n` is declared twice
  start state A { on go(n in [1]) } # error: `n` is declared twice
  state A # error: `A` is declared twice
}

test "scopes" {
  if true { let inner = 1 }
  log inner # error: there is no value `inner`
  x = 3 # error: `x` is a constant
}
