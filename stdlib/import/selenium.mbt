# Robot Framework's SeleniumLibrary.

use imported

# ---- Pages

keyword `Open Browser`(url: string = "about:blank", options: [string] = []) { open url }
keyword `Go To`(url: string) { open url }
keyword `Go Back`() { back }
keyword `Reload Page`() { reload }
keyword `Close Window`() { close_tab }
keyword `Switch Window`(locator: string = "MAIN") {
  if lower(locator) matches '^(main|new|current|(name|url)\s*[:=].*)$' {
    untranslated "a window by anything but its title"
  } else {
    switch_to tab(extract(locator, '^(?:title\s*[:=]\s*)?(.*)'))
  }
}
keyword `Capture Page Screenshot`(filename: string = "EMBED") {
  if filename matches '^(?i:embed|base64)$|\{' { pass } else { screenshot filename }
}

# ---- Acting

keyword `Click Element`(locator: widget, modifier: bool = false, action_chain: bool = false) {
  if modifier { untranslated "a click with a modifier key" } else { click locator }
}
keyword `Click Button`(locator: widget) { click locator }
keyword `Click Link`(locator: widget) { click locator }
keyword `Click Image`(locator: widget) { click locator }
keyword `Double Click Element`(locator: widget) { double_click locator }
keyword `Open Context Menu`(locator: widget) { right_click locator }
keyword `Mouse Over`(locator: widget) { hover locator }
keyword `Drag And Drop`(locator: widget, target: widget) { drag locator, target }
keyword `Scroll Element Into View`(locator: widget) { scroll locator }
keyword `Set Focus To Element`(locator: widget) { press locator, "Shift" }
keyword `Input Text`(locator: widget, text: string = "", clear: bool = true) {
  if clear { type locator, text } else { append_text locator, text }
}
keyword `Input Password`(locator: widget, password: string = "", clear: bool = true) {
  if clear { type locator, password } else { append_text locator, password }
}
keyword `Clear Element Text`(locator: widget) { type locator, "" }
keyword `Press Keys`(locator: widget, keys: [string]) {
  for key in keys { send_keys locator, key }
}
keyword `Select Checkbox`(locator: widget) { check locator }
keyword `Unselect Checkbox`(locator: widget) { uncheck locator }
keyword `Select Radio Button`(group_name: string, value: string) {
  check xpath("//input[@name=${xpath_text(group_name)}][@value=${xpath_text(value)} or @id=${xpath_text(value)}]")
}
keyword `Select From List By Label`(locator: widget, labels: [string]) {
  if len(labels) == 1 { select locator, labels[0] } else { select locator, labels }
}
keyword `Select From List By Index`(locator: widget, index: int) { select_index locator, index }
keyword `Choose File`(locator: widget, file_path: string) { upload locator, file_path }

# ---- Alerts

keyword `Handle Alert`(action: string = "ACCEPT", timeout: duration = 0s) {
  if lower(action) == "accept" {
    accept timeout: timeout
  } else if lower(action) == "dismiss" {
    dismiss timeout: timeout
  } else {
    expect dialog(), timeout: timeout
  }
}
keyword `Alert Should Be Present`(
  text: string = "",
  action: string = "ACCEPT",
  timeout: duration = 0s,
) {
  expect dialog(), timeout: timeout
  if text != "" { expect dialog().text == text }
  if lower(action) == "accept" { accept } else if lower(action) == "dismiss" { dismiss }
}
keyword `Alert Should Not Be Present`(action: string = "", timeout: string = "") {
  expect not dialog()
}
keyword `Input Text Into Alert`(text: string) { accept text }

# ---- Checking

keyword `Title Should Be`(title: string, message: string = "") { expect title() == title }
keyword `Location Should Be`(url: string, message: string = "") { expect url() == url }
keyword `Location Should Contain`(expected: string, message: string = "") {
  expect url() contains expected
}
keyword `Page Should Contain`(text: string, loglevel: string = "") { expect text(text) }
keyword `Page Should Not Contain`(text: string, loglevel: string = "") { expect not text(text) }
keyword `Page Should Contain Element`(
  locator: widget,
  message: string = "",
  loglevel: string = "",
  limit: int = -1,
) {
  if limit == -1 { expect locator.count > 0 } else { expect locator.count == limit }
}
keyword `Page Should Not Contain Element`(
  locator: widget,
  message: string = "",
  loglevel: string = "",
) { expect locator.count == 0 }
keyword `Page Should Contain Button`(locator: widget, message: string = "", loglevel: string = "") {
  expect locator.count > 0
}
keyword `Page Should Not Contain Button`(
  locator: widget,
  message: string = "",
  loglevel: string = "",
) { expect locator.count == 0 }
keyword `Page Should Contain Link`(locator: widget, message: string = "", loglevel: string = "") {
  expect locator.count > 0
}
keyword `Page Should Not Contain Link`(
  locator: widget,
  message: string = "",
  loglevel: string = "",
) { expect locator.count == 0 }
keyword `Page Should Contain Image`(locator: widget, message: string = "", loglevel: string = "") {
  expect locator.count > 0
}
keyword `Page Should Not Contain Image`(
  locator: widget,
  message: string = "",
  loglevel: string = "",
) { expect locator.count == 0 }
keyword `Element Should Be Visible`(locator: widget, message: string = "") { expect locator }
keyword `Element Should Not Be Visible`(locator: widget, message: string = "") {
  expect not locator
}
keyword `Element Should Be Enabled`(locator: widget) { expect locator.enabled }
keyword `Element Should Be Disabled`(locator: widget) {
  expect not locator.enabled or locator.property("readOnly") == true
}
keyword `Element Should Be Focused`(locator: widget) { expect locator.focused }
keyword `Element Should Contain`(
  locator: widget,
  expected: string,
  message: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect lower(locator.text) contains lower(expected)
  } else {
    expect locator.text contains expected
  }
}
keyword `Element Should Not Contain`(
  locator: widget,
  expected: string,
  message: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect not (lower(locator.text) contains lower(expected))
  } else {
    expect not (locator.text contains expected)
  }
}
keyword `Element Text Should Be`(
  locator: widget,
  expected: string,
  message: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect lower(locator.text) == lower(expected)
  } else {
    expect locator.text == expected
  }
}
keyword `Element Text Should Not Be`(
  locator: widget,
  not_expected: string,
  message: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect lower(locator.text) != lower(not_expected)
  } else {
    expect locator.text != not_expected
  }
}
keyword `Element Attribute Value Should Be`(
  locator: widget,
  attribute: string,
  expected: string,
  message: string = "",
) {
  expect property_or_attribute(locator, attribute) == expected
}
keyword `Textfield Value Should Be`(locator: widget, expected: string, message: string = "") {
  expect locator.value == expected
}
keyword `Textfield Should Contain`(locator: widget, expected: string, message: string = "") {
  expect locator.value contains expected
}
keyword `Checkbox Should Be Selected`(locator: widget) { expect locator.checked }
keyword `Checkbox Should Not Be Selected`(locator: widget) { expect not locator.checked }
keyword `Radio Button Should Be Set To`(group_name: string, value: string) {
  expect xpath("//input[@name=${xpath_text(group_name)}][@value=${xpath_text(value)}]").checked
}
keyword `List Selection Should Be`(locator: widget, expected: [string]) {
  expect sorted(expected) in [sorted(chosen(locator, "label")), sorted(chosen(locator, "value"))]
}
keyword `List Should Have No Selections`(locator: widget) { expect chosen(locator, "value") == [] }
keyword `Table Should Contain`(locator: widget, expected: string, loglevel: string = "") {
  expect locator.text contains expected
}
keyword `Table Row Should Contain`(
  locator: widget,
  row: int,
  expected: string,
  loglevel: string = "",
) {
  expect table_row(locator, row).text contains expected
}
keyword `Table Cell Should Contain`(
  locator: widget,
  row: int,
  column: int,
  expected: string,
  loglevel: string = "",
) {
  expect table_cell(locator, row, column).text contains expected
}
keyword `Table Header Should Contain`(locator: widget, expected: string, loglevel: string = "") {
  expect locator.find(css("th")).find(text(expected))
}

# ---- Waiting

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
  limit: int = -1,
) {
  if limit == -1 {
    expect locator.count > 0, timeout: timeout
  } else {
    expect locator.count == limit, timeout: timeout
  }
}
keyword `Wait Until Page Does Not Contain Element`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
  limit: int = -1,
) {
  if limit == -1 {
    expect locator.count == 0, timeout: timeout
  } else {
    expect locator.count != limit, timeout: timeout
  }
}
keyword `Wait Until Element Is Visible`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) { expect locator, timeout: timeout }
keyword `Wait Until Element Is Not Visible`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) { expect not locator, timeout: timeout }
keyword `Wait Until Element Is Enabled`(
  locator: widget,
  timeout: duration = 0s,
  error: string = "",
) { expect locator.enabled, timeout: timeout }
keyword `Wait Until Element Contains`(
  locator: widget,
  text: string,
  timeout: duration = 0s,
  error: string = "",
) {
  expect locator.text contains text, timeout: timeout
}
keyword `Wait Until Element Does Not Contain`(
  locator: widget,
  text: string,
  timeout: duration = 0s,
  error: string = "",
) {
  expect not (locator.text contains text), timeout: timeout
}
keyword `Wait Until Location Is`(expected: string, timeout: duration = 0s, message: string = "") {
  expect url() == expected, timeout: timeout
}
keyword `Wait Until Location Is Not`(
  location: string,
  timeout: duration = 0s,
  message: string = "",
) { expect url() != location, timeout: timeout }
keyword `Wait Until Location Contains`(
  expected: string,
  timeout: duration = 0s,
  message: string = "",
) { expect url() contains expected, timeout: timeout }
keyword `Wait Until Location Does Not Contain`(
  location: string,
  timeout: duration = 0s,
  message: string = "",
) {
  expect not (url() contains location), timeout: timeout
}

# ---- Reading. An element that is kept in a variable is kept as its locator.

query `Get Title`() -> string = title()
query `Get Location`() -> string = url()
query `Get Source`() -> string = string(css("html").property("outerHTML"))
query `Get Text`(locator: widget) -> string = locator.text
query `Get Value`(locator: widget) -> string = string(locator.property("value"))
query `Get Element Count`(locator: widget) -> int = locator.count
query `Get Element Attribute`(locator: widget, attribute: string) -> string = property_or_attribute(
  locator,
  attribute,
)
query `Get Dom Attribute`(
  locator: widget,
  attribute: string,
) -> string = locator.attribute(attribute)
query `Get Property`(locator: widget, property: string) -> json = locator.property(property)
query `Get Selected List Label`(locator: widget) -> string = chosen(locator, "label")[0]
query `Get Selected List Value`(locator: widget) -> string = chosen(locator, "value")[0]
query `Get Selected List Labels`(locator: widget) -> json = chosen(locator, "label")
query `Get Selected List Values`(locator: widget) -> json = chosen(locator, "value")
query `Get List Items`(locator: widget, values: bool = false) -> json = properties(
  locator.find(css("option")),
  if values then "value" else "label",
)
query `Get Table Cell`(locator: widget, row: int, column: int) -> string = table_cell(
  locator,
  row,
  column,
).text
query `Get WebElement`(locator: string) -> string = locator
query `Get WebElements`(locator: string) -> json = each_match(locator, locate(locator).count)

let aliases = {
  "Select From List By Value": "Select From List By Label"
  "Textarea Value Should Be": "Textfield Value Should Be"
  "Textarea Should Contain": "Textfield Should Contain"
  "Page Should Contain Checkbox": "Page Should Contain Element"
  "Page Should Contain List": "Page Should Contain Element"
  "Page Should Contain Radio Button": "Page Should Contain Element"
  "Page Should Contain Textfield": "Page Should Contain Element"
  "Page Should Not Contain Checkbox": "Page Should Not Contain Element"
  "Page Should Not Contain List": "Page Should Not Contain Element"
  "Page Should Not Contain Radio Button": "Page Should Not Contain Element"
  "Page Should Not Contain Textfield": "Page Should Not Contain Element"
}

let needless = [
  "Close Browser, Close All Browsers, Create Webdriver, Maximize Browser Window, Set Window Size",
  "Set Window Position, Set Selenium Speed, Set Selenium Timeout, Set Selenium Implicit Wait",
  "Set Selenium Page Load Timeout, Set Browser Implicit Wait, Set Action Chain Delay, Log Source",
  "Set Screenshot Directory, Register Keyword To Run On Failure, Log Location, Log Title",
  "Capture Element Screenshot",
]

let untranslatable = [
  "Add Cookie, Add Location Strategy, Assign Id To Element, Click Element At Coordinates",
  "Cover Element, Current Frame Should Contain, Current Frame Should Not Contain",
  "Delete All Cookies, Delete Cookie, Drag And Drop Across Frames, Drag And Drop By Offset",
  "Execute Async Javascript, Execute Javascript, Frame Should Contain, Get Action Chain Delay",
  "Get All Links, Get Browser Aliases, Get Browser Ids, Get Cookie, Get Cookies",
  "Get Css Property Value, Get Element Size, Get Horizontal Position, Get Locations",
  "Get Selenium Implicit Wait, Get Selenium Page Load Timeout, Get Selenium Speed",
  "Get Selenium Timeout, Get Session Id, Get Vertical Position, Get Window Handles",
  "Get Window Identifiers, Get Window Names, Get Window Position, Get Window Size",
  "Get Window Titles, Minimize Browser Window, Mouse Down, Mouse Down On Image, Mouse Down On Link",
  "Mouse Out, Mouse Up, Press Key, Print Page As Pdf, Radio Button Should Not Be Selected",
  "Remove Location Strategy, Select All From List, Select Frame, Simulate Event, Submit Form",
  "Switch Browser, Table Column Should Contain, Table Footer Should Contain",
  "Unselect All From List, Unselect Frame, Unselect From List By Index",
  "Unselect From List By Label, Unselect From List By Value, Wait For Condition",
  "Wait For Expected Condition",
]
