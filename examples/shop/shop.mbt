# A shop in which some events matter more than others. `mbt run shop.mbt --suite quick` runs what
# matters most in a few seconds.
use web

app web { serve: "app" }

model Shop {
  var cart: set[string] = []
  var coupon: bool = false

  start state Open {
    expect text("${len(cart)} in the cart")

    on help -> Help { click button("Help") }

    start state Catalog {
      expect heading("Catalog")

      on add(item in ["tea", "jam", "honey"]) when not (item in cart) {
        check checkbox(item)
        cart += [item]
      }
      on remove(item in cart) {
        uncheck checkbox(item)
        cart -= [item]
      }
      on sort @cosmetic { click button("Sort") }
      on check_out when len(cart) > 0 -> Checkout { click button("Check out") }
    }

    state Checkout {
      expect text("Total: €${4 * len(cart) - (if coupon then 2 else 0)}")

      on redeem when not coupon @money {
        click button("Use coupon")
        coupon = true
      }
      on pay @money -> Paid { click button("Pay") }
      on keep_shopping -> Catalog { click button("Keep shopping") }
    }

    state Paid {
      enter {
        cart = []
        coupon = false
      }
      expect heading("Thank you")

      on keep_shopping -> Catalog { click button("Keep shopping") }
    }
  }

  modal state Help {
    expect dialog()

    on close -> previous { click button("Close") }
  }
}

# All else weighs 1.
weights of Shop { @money: 5, pay: 10, add: 3, help: 0.2, @cosmetic: 0.1 }

# A named set changes some of those.
weights rush of Shop { check_out: 10, keep_shopping: 0.5 }

# As much weight as six events can cover.
suite quick of Shop {
  tests: 1
  length: 6
  maximize weighted(transitions)
}

# Every transition for certain, and with the rest of the budget the pairs that weigh most.
suite nightly of Shop {
  tests: 3
  length: 10
  cover transitions
  maximize 3 * weighted(pairs) + diversity
}

# Customers in a hurry.
suite soak of Shop {
  weights: rush
  walk: 200
}
