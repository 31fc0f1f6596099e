use web
use http

app web {
  command: "exec node site/server.js ${port}"
  url: "http://127.0.0.1:${port}/"
  timeout: 2s
}
app api: http { url: "http://127.0.0.1:${port}/" }

oracle no_broken_images from web
oracle no_broken_links from web
oracle no_unnamed_controls from web
oracle no_leaked_text from web
oracle no_slow_responses from web

keyword uses_widgets() from "browser.lua"

model Page {
  start state Open {
    on look { uses_widgets }
    on ask {
      with api {
        get "/absent"
        expect response().status == 404
      }
      expect heading("Sound")
    }
    on spoil(fault in ["Image", "Link", "Control", "Text"]) { click button(fault) }
    on fetch {
      click button("Slow")
      expect text("Came"), timeout: 20s
    }
  }
}

test "sound" @each of Page { look; ask }
test "image" @each of Page { spoil "Image" }
test "link" @each of Page { spoil "Link" }
test "control" @each of Page { spoil "Control" }
test "text" @each of Page { spoil "Text" }
test "slow" @each of Page { fetch }
test "link in a keyword test" @each { click button("Link") }
