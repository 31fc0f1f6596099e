use "generated.mbt"

extend model Shop {
  rename S1 to Home
  rename S2 to Orders
  rename click_1 to order
  join S3 into Orders
  remove S4
  remove Orders.refund
  state Paid { on leave when items == 2 -> Home }
}

extend state Shop.Home {
  override on order when items < 2 -> Orders
}

extend state Shop.Orders {
  on checkout -> Paid
}

test "an override keeps the parameters and the body" of Shop {
  order 2 -> Orders
  checkout
  leave
  order 1 # error: `order`
}

test "a joined state gives its arrows, and the events that the other lacks" of Shop {
  click_2 -> Orders
  sort -> Orders
  pay -> Home
}
