# A model of the shop in app/. `mbt run cart.mbt` plans tests from it and runs them in Chromium.
use web

# For your own app, write `url: "http://localhost:3000"` in place of `serve`.
app web { serve: "app" }

model Cart {
  # What the model remembers. mbt explores every value that it can have.
  var items: set[string] = []

  # A state is a screen. Its `expect`s are checked after each event that ends in it.
  start state Shelf {
    expect heading("Shelf")
    expect button("Cart (${len(items)})")

    # An event says when it is possible, what the user does, and what that changes.
    on add(item in ["tea", "jam"]) when not (item in items) {
      click button("Add ${item}")
      items += [item]
    }
    on review when len(items) > 0 -> Review { click button("Cart (${len(items)})") }
  }

  state Review {
    expect text("Total: €${3 * len(items)}")

    on remove(item in items) {
      click button("Remove ${item}")
      items -= [item]
    }
    on keep_shopping -> Shelf { click button("Keep shopping") }
  }
}

# The fewest steps that take every event in every state.
suite smoke of Cart { cover transitions }
