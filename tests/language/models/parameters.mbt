enum Size { small, large }

model M {
  var cart: set[string] = []

  on add(item in ["tea", "jam", "tea"]) { cart += [item] }
  on remove(item in cart) { cart -= [item] }
  on choose(size: Size, gift: bool, count: 1..2)
  on pair(a in 1..3, b in a..3)
}

test "in their domains" of M {
  add "tea"
  remove "tea"
  choose large, count: 2, gift: true
  pair 2, 3
}

test "not in the cart" of M { remove "jam" } # error: "jam"
test "depends on the first" of M { pair 3, 2 } # error: 2
