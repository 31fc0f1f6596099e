use web
use "checks.mbt"

app web { command: "node server.js ${port}", url: "http://127.0.0.1:${port}/", timeout: 20s }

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

test "scripts on their way, and downloads" {
  open "settle.html"
  settles ["Import"]
  open "travel.html"
  click link("Download")
  click button("Prompt")
  expect dialog().value == "Ada"
  accept
  shows "Ada"
}

test "loops and long polls" {
  open "settle.html?restless"
  settles ["Timers", "Fetch", "Request", "Timers", "Fetch"]
}
