# What the web driver must do in any browser. Each keyword opens its own page, so that they can be
# tests of their own or, where a test costs a new browser, parts of one.

use web

let result = id("result")

keyword has_id(found: widget, name: string) {
  expect found.attribute("id") == name
}

# These read once, so they show that the driver waited for the app.
keyword shows(outcome: string) {
  let seen = result.text
  expect seen == outcome
}

keyword arrives(page: string) {
  let seen = title()
  expect seen == page
}

keyword names() {
  open "names.html"
  has_id button("Save"), "save"
  has_id button("Close"), "close"
  has_id button("×"), "close"
  has_id button("Print"), "print"
  has_id button("Delete file"), "delete"
  has_id button("SHOUT"), "loud"
  has_id button("Next"), "next"
  has_id button("discard"), "icon"
  has_id button("\"a\" \\ <b> \${c} '); alert('"), "odd"
  has_id button("Submit"), "submit"
  has_id button("Drawn"), "drawn"
  has_id link("Active"), "active"
  has_id role("tab", "Details"), "tab"
  has_id field("Email"), "email"
  has_id field("Country"), "country"
  has_id field("Search…"), "search"
  expect not link("Details") and not button("Sav") and role("heading").count == 2
  expect heading("Plain heading") and heading("Drawn heading")
  expect button("Save").enabled and not button("Locked").enabled
  expect field("Email").value == "ada@example.org" and field("Country").value == "Iceland"

  has_id text("Total: 11 items"), "total"
  has_id text("Save"), "save"
  expect id("total").text == "Total: 11 items" and id("loud").text == "SHOUT" and text("shout")
  expect text("11 item") and not text("1 item") and not text("secret")
  expect not (text("Unseen") or text("Clear") or text("Folded") or text("Tucked away"))

  expect css("li").texts == ["Tea Remove", "Jam Remove", ""] and button("Remove").count == 2
  has_id css("li").having(text("Jam")).find(button("Remove")), "jam"
  has_id button("Remove").nth(-1), "jam"
  has_id xpath("//li[1]"), "tea"
  expect id("tea").find(xpath("//button")).count == 1 and not css("li").nth(3)
  expect id("jam").attribute("data-price") == "3" and id("jam").attribute("absent") == ""
  expect id("jam").property("dataset") == { price: "3" }

  type field("Inner"), "shadow"
  expect field("Inner").focused and focused().value == "shadow"
  has_id css("section").find(button("Slotted")), "slotted"
  click button("Open")
  shows "open"
  click button("Closed")
  shows "closed"
}

keyword forms() {
  open "forms.html"
  type field("Name"), "café ☕ \"x\" +"
  shows "true café ☕ \"x\" +"
  type field("Name"), "😀"
  shows "true 😀"
  type field("Name"), ""
  expect field("Name").value == ""
  type field("Notes"), "one\ntwo\n"
  type field("Age"), "-1.5"
  type field("Story"), "The End"
  type field("City"), "Oslo"
  expect field("Notes").value == "one\ntwo\n" and field("Age").value == "-1.5"
  expect field("Story").value == "The End" and field("City").value == "Oslo"
  type field("Born"), "1815-12-10"
  shows "1815-12-10"

  press field("City"), "Control+A"
  expect title() == "ctrl a KeyA 65"
  press "Backspace"
  press "Shift+z"
  expect title() == "shift Z KeyZ 90" and field("City").value == "Z"
  press "down"
  expect title() == "ArrowDown ArrowDown 40"
  press "Tab"
  press "Space"
  expect checkbox("Agree").focused and checkbox("Agree").checked

  for name in ["Agree", "Styled", "Dark"] {
    check checkbox(name)
    check checkbox(name)
    expect checkbox(name).checked
    uncheck checkbox(name)
    expect not checkbox(name).checked
  }
  check checkbox("Large")
  expect not checkbox("Small").checked

  select field("Fruit"), "Pear"
  shows "p"
  select field("Toppings"), ["Honey", "Cream"]
  select field("Colour"), "Blue"
  expect field("Toppings").value == "Cream, Honey" and field("Colour").value == "Blue"

  upload field("Photo"), "site/one.txt"
  expect result.text == "one.txt=one"
  upload button("Attach"), ["site/one.txt", "site/two é.txt"]
  expect result.text == "one.txt=one,two é.txt=two"
}

keyword pointer() {
  open "pointer.html"
  click button("Target")
  click button("Target")
  shows "click true 1"
  double_click button("Target")
  shows "double"
  right_click button("Target")
  shows "right"
  long_press button("Target"), 200ms
  expect int(title()) >= 150
  expect not button("Item")
  hover id("menu")
  click button("Item")
  shows "item"

  click button("Slide")
  click button("Sliding")
  shows "running 0"
  click button("Pulsing")
  shows "pulse"
  click button("Veil")
  click button("Late")
  shows "late"
  click button("Shy")
  shows "shy"

  drag id("card"), id("bin")
  shows "dropped card"
  drag id("knob"), id("slot")
  shows "carried to slot"
  swipe id("pad"), "left"
  shows "touch left"
  scroll id("panel"), "down"
  expect id("panel").property("scrollTop") == 80
  scroll "down"
  expect css("html").property("scrollTop") == 576
  click button("Far")
  shows "far"
  scroll css("header")
  click button("Target")
  shows "click true 1"
}

keyword settles(work: [string]) {
  for i in 0..len(work) - 1 {
    click button(work[i])
    shows "${i + 1}"
  }
}

keyword settling() {
  open "settle.html"
  settles ["Timers", "Fetch", "Request", "Database", "Slices"]
  click button("Toast")
  expect text("Saved")
  click button("Slow")
  expect result.text == "6"
}

keyword navigation() {
  open "travel.html"
  click link("Slow link")
  arrives "Home"
  back
  arrives "Travel"
  forward
  arrives "Home"
  back
  click link("Part")
  expect url() matches '#part$'
  click button("Push")
  back
  expect url() matches '#part$'
  click button("Guard")
  reload
  click button("Later")
  arrives "Home"
  open "travel.html"
  type field("Query"), "a&b"
  press "Enter"
  arrives "Home"
  expect url() matches 'q=a%26b$'
  open "/travel.html"
  select field("Jump"), "Home"
  arrives "Home"
}

keyword dialogs() {
  open "travel.html"
  click button("Alert")
  expect dialog().text == "Saved <b>" and text("Saved") and not heading("Travel")
  accept
  shows "alerted"
  click button("Confirm")
  accept
  expect dialog().text == "Really?"
  click button("Cancel")
  shows "false"
  click button("Prompt")
  accept "\"Grace\" é"
  shows "\"Grace\" é"
  click button("Prompt")
  dismiss
  shows "null"
  click button("Delayed")
  accept
  click button("Modal")
  expect dialog().text == "Drawn OK"
  click dialog().find(button("OK"))
  expect not dialog()
}

keyword tabs() {
  open "travel.html"
  click link("New tab")
  switch_to tab("Pop-up")
  expect title() == "Pop-up window" and tab("").texts == ["Travel", "Pop-up window"]
  close_tab
  expect title() == "Travel" and not tab("Pop-up")
  click button("Pop up")
  switch_to tab("Pop-up")
  click button("Answer")
  expect result.text == "answered"
}

keyword pays(place: widget, card: string, host: string) {
  type place.find(field("Card")), card
  click place.find(button("Pay"))
  expect result.text == "${host} ${card}"
}

keyword frames() {
  open "frames.html"
  expect not button("Pay") and not frame("Absent").find(button("Pay"))
  pays frame("Same"), "1", "127.0.0.1"
  pays frame("other"), "22", "127.0.0.1"
  pays frame("site"), "333", "localhost"
  pays frame("site").find(frame("Deep")), "4444", "localhost"
  expect frame("Same").find(css("input")).nth(0).value == "1"
      and frame("other").find(field("Card")).value == "22"
  click frame("other").find(link("Leave"))
  expect frame("other").find(heading("Home"))
}

keyword leaves_traces() {
  open "storage.html"
  shows "0"
  reload
  shows "4"
}

keyword everything() {
  names
  forms
  pointer
  settling
  navigation
  dialogs
  tabs
  frames
  leaves_traces
}
