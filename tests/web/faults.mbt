use web

app web {
  command: "node server.js ${port}"
  url: "http://127.0.0.1:${port}/faults.html"
  timeout: 20s
  webdriver: env("WEBDRIVER", "")
}

test "exception" { click button("Throw") }
test "exception while loading" { open "?at-once" }
test "rejection" { click button("Reject") }
test "server error" { click button("Post") }
test "harmless" { click button("Harmless") }
