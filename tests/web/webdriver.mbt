use web
use "checks.mbt"

app web {
  command: "node server.js ${port}"
  url: "http://127.0.0.1:${port}/"
  timeout: 20s
  webdriver: env("WEBDRIVER", "chromedriver")
}

test "names" { names }
test "forms" { forms }
test "pointer" { pointer }
test "settling" { settling }
test "navigation" { navigation }
test "dialogs" { dialogs }
test "tabs" { tabs }
test "frames" { frames }
test "a test leaves things behind" { leaves_traces }
test "the next test finds none" { leaves_traces }
