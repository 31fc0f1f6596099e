let a: strnig = "a" # error: there is no type `strnig`
let b: list[int] = [] # error: `list[int]` is not a type
let c: 5..1 = 3 # error: this range is empty
let d: 0..2.5 = 3 # error: expected `int`, found `real`
record Tree { children: [Tree] } # error: `Tree` is defined in terms of itself
record Twice { a: int, a: int } # error: `a` is declared twice

model M {
  var cart = [] # error: cannot tell what `cart` will hold
  var reply: json = 1 # error: a `var` cannot hold `json`
  var n = 0
  on add(item: string) # error: `string` has too many values
  on grow { n += 0.5 } # error: this would make `n` a `real`
}
