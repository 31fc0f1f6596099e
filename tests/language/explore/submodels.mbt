model Shop {
  var orders: 0..1 = 0
  start state Login {
    on log_in -> Catalog
    on about -> About
  }
  state About { on back -> Login }
  state Catalog { on pay when orders == 0 -> Paid { orders += 1 } }
  state Paid
  state Admin # warning: state `Admin` is unreachable
}

submodel Short of Shop { to: [Paid] }
submodel Nowhere of Shop { to: [Paid, Admin] } # error: `Admin` cannot be reached
submodel Never of Shop { to: [Paid when orders == 0] } # error: `Paid` cannot be reached with this condition
submodel Cut of Shop { to: [Paid], without: [log_in] } # error: `Paid` cannot be reached
submodel Backwards of Shop { to: [Paid], via: [Catalog, About] } # error: `About` cannot be reached
submodel Negative of Shop { to: [Paid], detour: -1 } # error: `detour` cannot be negative
submodel Faulty of Shop { to: [Catalog when 1 / orders > 0] } # error: zero

test "stays" of Short {
  log_in
  pay
}

test "strays" of Short {
  about # error: this step leaves the sub-model `Short`
}
