model Shop {
  var cart: set[string] = []
  var orders: int = 0
  bound orders <= 1
  invariant orders < 3 # error: this invariant does not hold

  start state Login { on log_in -> Catalog }
  state Catalog {
    on add(item in ["tea", "jam"]) when not (item in cart) { cart += [item] }
    on remove(item in cart) { cart -= [item] }
    on pay when len(cart) > 0 -> Paid | Declined
    on help -> Help
  }
  state Declined { on retry -> Catalog }
  state Paid {
    enter { orders += 1 }
    on again -> Catalog
  }
  modal state Help { on close -> previous }
}

test "fine, and past the bound" of Shop {
  log_in
  add "tea"
  help
  close -> Catalog
  pay -> Paid
  again
  pay -> Paid
}

test "far past the bound" of Shop {
  log_in
  add "tea"
  for _ in 1..3 {
    pay -> Paid
    again
  }
}

test "wrong state" of Shop {
  add "tea" # error: `add` is not possible here: `Login` has no such event
}

test "guard" of Shop {
  log_in
  pay -> Paid # error: `pay` is not possible here: its guard is false
}

test "domain" of Shop {
  log_in
  add "tea"
  remove "jam" # error: "jam" is not one of the values of `item`
}

test "no outcome" of Shop {
  log_in
  add "tea"
  pay # error: the app decides where `pay` leads
}

test "wrong outcome" of Shop {
  log_in -> Paid # error: `log_in` does not lead to `Paid` here
}

test "row ${item}" of Shop for item in ["tea", "ham"] {
  log_in
  add item # error: "ham" is not one of the values of `item`
}
