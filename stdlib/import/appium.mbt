# Robot Framework's AppiumLibrary.

use imported

keyword `Click Element`(locator: widget) { click locator }
keyword `Click Text`(text: string, exact_match: string = "") { click text(text).nth(0) }
keyword `Click Button`(index_or_name: string) { click button(index_or_name) }
keyword `Long Press`(locator: widget, duration: int = 1000) { long_press locator, duration * 1ms }
keyword `Input Text`(locator: widget, text: string) { append_text locator, text }
keyword `Input Password`(locator: widget, password: string) { append_text locator, password }
keyword `Input Value`(locator: widget, text: string) { type locator, text }
keyword `Input Text Into Current Element`(text: string) { append_text focused(), text }
keyword `Clear Text`(locator: widget) { type locator, "" }
keyword `Go Back`() { back }
keyword `Go To Url`(url: string) { open url }
keyword `Scroll Down`(locator: widget, options: [string] = []) { scroll locator }
keyword `Drag And Drop`(locator: widget, target: widget) { drag locator, target }
keyword `Press Keycode`(keycode: int) {
  if keycode == 66 { press "Enter" } else if keycode == 4 { back } else { untranslated "this key" }
}

keyword `Page Should Contain Text`(text: string, loglevel: string = "") { expect text(text) }
keyword `Page Should Not Contain Text`(text: string, loglevel: string = "") {
  expect not text(text)
}
keyword `Page Should Contain Element`(locator: widget, loglevel: string = "") {
  expect locator.count > 0
}
keyword `Page Should Not Contain Element`(locator: widget, loglevel: string = "") {
  expect locator.count == 0
}
keyword `Element Should Be Visible`(locator: widget, loglevel: string = "") { expect locator }
keyword `Element Should Be Enabled`(locator: widget, loglevel: string = "") {
  expect locator.enabled
}
keyword `Element Should Be Disabled`(locator: widget, loglevel: string = "") {
  expect not locator.enabled
}
keyword `Element Text Should Be`(locator: widget, expected: string, message: string = "") {
  expect locator.text == expected
}
keyword `Element Should Contain Text`(locator: widget, expected: string, message: string = "") {
  expect locator.text contains expected
}
keyword `Element Should Not Contain Text`(locator: widget, expected: string, message: string = "") {
  expect not (locator.text contains expected)
}
keyword `Element Value Should Be`(locator: widget, expected: string) {
  expect locator.value == expected
}
keyword `Element Attribute Should Match`(
  locator: widget,
  attr_name: string,
  match_pattern: string,
) {
  expect fits_glob(locator.attribute(attr_name), match_pattern)
}

keyword `Wait Until Page Contains`(text: string, timeout: duration = 0s, error: string = "") {
  expect text(text), timeout: timeout
}
keyword `Wait Until Page Does Not Contain`(
  text: string,
  timeout: duration = 0s,
  error: string = "",
) { expect not text(text), timeout: timeout }
keyword `Wait Until Page Contains Element`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) { expect locator.count > 0, timeout: timeout }
keyword `Wait Until Page Does Not Contain Element`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) {
  expect locator.count == 0, timeout: timeout
}
keyword `Wait Until Element Is Visible`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) { expect locator, timeout: timeout }

query `Get Text`(locator: widget) -> string = locator.text
query `Get Element Attribute`(
  locator: widget,
  attribute: string,
) -> string = locator.attribute(attribute)
query `Get Matching Xpath Count`(xpath: widget) -> int = xpath.count
query `Get Webelement`(locator: string) -> string = locator

let aliases = {
  "Tap": "Click Element"
  "Text Should Be Visible": "Page Should Contain Text"
  "Scroll Up": "Scroll Down"
  "Scroll Element Into View": "Scroll Down"
}

let needless = [
  "Open Application, Close Application, Close All Applications, Hide Keyboard, Log Source",
  "Capture Page Screenshot, Set Appium Timeout, Register Keyword To Run On Failure",
  "Start Screen Recording, Stop Screen Recording",
]

let untranslatable = [
  "Activate Application, Background App, Background Application, Click A Point, Delete File",
  "Click Element At Coordinates, Element Name Should Be, Execute Adb Shell, Execute Async Script",
  "Execute Script, Flick, Get Activity, Get Capability, Get Contexts, Get Current Context",
  "Get Element Location, Get Element Rect, Get Element Size, Get Source, Get Webelements",
  "Get Window Height, Get Window Width, Install App, Is Keyboard Shown, Landscape, Lock, Pinch",
  "Launch Application, Long Press Keycode, Open Notifications, Portrait, Pull File, Push File",
  "Quit Application, Remove Application, Reset Application, Scroll, Set Location, Shake, Swipe",
  "Set Network Connection Status, Start Activity, Swipe By Percent, Switch Application, Zoom",
  "Switch To Context, Switch To Window, Tap With Number Of Taps, Tap With Positions, Wait Activity",
  "Terminate Application, Touch Id, Xpath Should Match X Times",
]
