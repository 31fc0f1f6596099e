# `expect` takes a call of a keyword that has no result, and `app robot` has every keyword.
app site: web { url: "http://localhost" }
app legacy: robot {}

keyword is_home() { expect heading("Home") }
keyword next_number() -> int { return 1 }

model Site {
  var visits = 0
  expect is_home()
  expect next_number() == 1 # error: may be tried many times
  on visit {
    with legacy {
      expect `Page Should Contain`("Home")
      let count = `Get Element Count`("css:li")
      visits = count # error: nothing from the app
    }
    `Go Home` # error: Go Home
  }
}
