# One of each thing that a picture or a plan has to show.
model Shop {
  var cart: set[string] = []

  start state Login { on log_in -> Inside }

  state Inside {
    on log_out -> Login
    on help -> Help
    on search
    start state Catalog {
      on add(item in ["tea", "jam"]) when not (item in cart) @REQ-1 { cart += [item] }
      on pay when len(cart) > 0 -> Paid | Declined
    }
    state Declined { on retry -> Catalog }
    end state Paid { enter { cart = [] } }
  }

  modal state Help { on close -> previous }
}

submodel Checkout of Shop { to: [Paid] }

suite everything of Shop { cover transitions }
suite checkout of Checkout { cover states }
