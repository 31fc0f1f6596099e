app web { url: "http://localhost:1" }

keyword log_in() { click button("Log in") }
keyword add(item: string) { click button(item) }
keyword pay(amount: int) { pass }

model M {
  var n = 0
  on log_in
  on add(item in ["tea"]) { n = 1; expect text(item) }
  on reload
  on idle { pass }
  on pay # error: `pay` needs an argument for `amount`
  on log_out { n = 0 } # error: `log_out` does nothing to the app
}
