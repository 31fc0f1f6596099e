# Steps that cannot be taken. Each is given one try.

use web

app web {
  command: "node server.js ${port}"
  url: "http://127.0.0.1:${port}/names.html"
  timeout: 3s
}

test "several" { click button("Remove"), timeout: 0ms }
test "absent" { click link("Activ"), timeout: 0ms }
test "hidden" { click css("li[hidden]"), timeout: 0ms }
test "disabled" { click button("Locked"), timeout: 0ms }
test "selector" { click css("li[") }
test "key" { press "Control+Entre" }
test "no field" { type button("Save"), "x", timeout: 0ms }
test "option" { select field("Country"), "Peru", timeout: 0ms }
test "file" { upload field("Email"), "absent.txt" }
test "history" { back }
test "covered" { open "travel.html"; click button("Modal"); click link("Part"), timeout: 0ms }
test "blocked" { open "travel.html"; click button("Alert"); click link("Part"), timeout: 0ms }
test "tab" { switch_to tab("Help"), timeout: 0ms }
test "hang" { open "faults.html"; click button("Hang"), timeout: 0ms }
test "after all that" { expect heading("Plain heading") }
test "near miss" { expect link("Active") and link("Actif"), timeout: 0ms }
