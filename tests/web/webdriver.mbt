use web
use "checks.mbt"

app web {
  command: "node server.js ${port}"
  url: "http://127.0.0.1:${port}/"
  timeout: 20s
  webdriver: env("WEBDRIVER")
}

test "everything" { everything }
test "the next test finds nothing left" { leaves_traces }
