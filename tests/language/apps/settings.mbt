keyword seed(name: string) { pass }

app web {
  srve: "site" # error: `web` has no setting `srve`
  timeout: 5 # error: expected `duration`, found `int`
  reset: seed # error: `seed` has parameters
  url: url() # error: so it cannot be in a setting
}
app shop: web { command: "serve ${port}", reset: sead } # error: there is no keyword `sead`
app other: gui {} # error: `gui` is not a driver

test "with" { with shopp { pass } } # error: there is no app `shopp`
