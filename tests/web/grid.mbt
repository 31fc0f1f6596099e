use web
use "checks.mbt"

app web {
  command: "node server.js ${port}"
  url: "http://127.0.0.1:${port}/"
  isolated: true
  timeout: 20s
  grid: env("GRID")
  browser: env("GRID_BROWSER", "chrome")
  capabilities: {
    "goog:chromeOptions": { args: ["--no-sandbox"] }
    "cloud:options": { build: "7" }
  }
}

test "forms" @spread { forms }
test "storage" @spread { leaves_traces }

test "before" @kill { expect heading("Home") }
test "during" @kill { screenshot "ready.png"; expect text("never"), timeout: 90s }
test "after" @kill for n in 1..2 { expect heading("Home") }

test "everything" { everything }
