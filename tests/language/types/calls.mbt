function price(count: int, each: int = 3) -> int = count * each
keyword tidy() { pass }

let a = price() # error: `price` needs an argument for `count`
let b = price(1, 2, 3) # error: too many arguments for `price`
let c = price(1, eahc: 2) # error: `price` takes no `eahc`
let d = price(1, count: 2) # error: `count` is given twice
let e = price("1") # error: expected `int`, found `string`
let f = len(5) # error: `len` does not take `int`
let g = price # error: there is no value `price`
let h = prise(1) # error: there is no function `prise`

function missing(n: int) -> int { # error: `missing` can end without a `return`
  if n > 0 { return 1 }
}
function silent() { return } # error: `silent` needs a result
keyword extra() { return 1 } # error: this `return` cannot have a value
keyword bare() -> int { return } # error: this `return` needs a value

test "calls" {
  let x = tidy() # error: `tidy()` has no result
  price 1 # error: there is no step `price`
  tidy timeout: 2s
  return # error: only a keyword, a function or a query can `return`
}
