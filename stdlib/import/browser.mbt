# Robot Framework's Browser library.

use imported

# ---- Pages

keyword `New Page`(url: string = "about:blank", wait_until: string = "") { open url }
keyword `Open Browser`(url: string = "about:blank", options: [string] = []) { open url }
keyword `Go To`(url: string, timeout: duration = 0s, wait_until: string = "") {
  open url, timeout: timeout
}
keyword `Go Back`(options: [string] = []) { back }
keyword `Go Forward`(options: [string] = []) { forward }
keyword Reload(options: [string] = []) { reload }

# ---- Acting

keyword Click(selector: widget, button: string = "left", options: [string] = []) {
  if button matches '^(?:left|(?:delay|force|noWaitAfter)=.*)$' and len(options) == 0 {
    click selector
  } else if button == "right" and len(options) == 0 {
    right_click selector
  } else {
    untranslated "a click with these options"
  }
}
keyword `Click With Options`(
  selector: widget,
  button: string = "left",
  clickCount: int = 1,
  delay: string = "",
  force: string = "",
  noWaitAfter: string = "",
) {
  if button == "left" and clickCount == 1 {
    click selector
  } else if button == "left" and clickCount == 2 {
    double_click selector
  } else if button == "right" and clickCount == 1 {
    right_click selector
  } else {
    untranslated "a click with these options"
  }
}
keyword Tap(selector: widget) { click selector }
keyword Hover(selector: widget) { hover selector }
keyword Focus(selector: widget) { press selector, "Shift" }
keyword `Drag And Drop`(selector_from: widget, selector_to: widget, steps: string = "") {
  drag selector_from, selector_to
}
keyword `Scroll To Element`(selector: widget) { scroll selector }
keyword `Fill Text`(selector: widget, txt: string = "", force: string = "") { type selector, txt }
keyword `Fill Secret`(selector: widget, secret: string, force: string = "") {
  type selector, secret
}
keyword `Type Text`(selector: widget, txt: string, delay: string = "", clear: bool = true) {
  if clear { type selector, txt } else { append_text selector, txt }
}
keyword `Type Secret`(selector: widget, secret: string, delay: string = "", clear: bool = true) {
  if clear { type selector, secret } else { append_text selector, secret }
}
keyword `Clear Text`(selector: widget) { type selector, "" }
keyword `Press Keys`(
  selector: widget,
  keys: [string],
  press_duration: string = "",
  key_delay: string = "",
) {
  for key in keys { press selector, key }
}
keyword `Keyboard Key`(action: string, key: string) {
  if lower(action) == "press" { press key } else { untranslated "holding a key" }
}
keyword `Keyboard Input`(action: string, input: string, delay: string = "") {
  append_text focused(), input
}
keyword `Check Checkbox`(selector: widget, force: string = "") { check selector }
keyword `Uncheck Checkbox`(selector: widget, force: string = "") { uncheck selector }
keyword `Select Options By`(selector: widget, attribute: string, values: [string] = []) {
  if len(values) != 1 {
    if lower(attribute) == "index" {
      untranslated "several indexes"
    } else {
      select selector, values
    }
  } else if lower(attribute) == "index" {
    select_index selector, int(values[0])
  } else {
    select selector, values[0]
  }
}
keyword `Upload File By Selector`(selector: widget, path: string) { upload selector, path }

# ---- Waiting

keyword `Wait For Elements State`(
  selector: widget,
  state: string = "visible",
  timeout: duration = 0s,
  message: string = "",
) {
  if lower(state) in ["visible", "stable"] {
    expect selector, timeout: timeout
  } else {
    expect has_state(selector, lower(state)), timeout: timeout
  }
}
keyword `Wait For Navigation`(url: string, timeout: duration = 0s, wait_until: string = "") {
  if url matches '^/' { untranslated "a pattern" } else { expect url() == url, timeout: timeout }
}

# ---- Reading. Further arguments go to `Assertion`. An element is kept as its selector.

query `Get Title`() -> string = title()
query `Get Url`() -> string = url()
query `Get Page Source`() -> string = string(css("html").property("outerHTML"))
query `Get Text`(selector: widget) -> string = text_or_value(selector)
query `Get Element Count`(selector: widget) -> int = selector.count
query `Get Attribute`(selector: widget, attribute: string) -> string = selector.attribute(attribute)
query `Get Property`(selector: widget, property: string) -> json = selector.property(property)
query `Get Classes`(selector: widget) -> json = extract_all(selector.attribute("class"), '\S+')
query `Get Checkbox State`(selector: widget) -> bool = selector.checked
query `Get Element States`(selector: widget) -> json = states_of(selector)
query `Get Element`(selector: string) -> string = selector
query `Get Elements`(selector: string) -> json = each_match(
  selector,
  locate_selector(selector).count,
)

keyword Assertion(
  actual: string,
  assertion_operator: string,
  assertion_expected: string,
  message: string = "",
) {
  if lower(assertion_operator) in ["==", "equal", "equals", "should be"] {
    expect actual == assertion_expected
  } else if lower(assertion_operator) in ["!=", "inequal", "should not be"] {
    expect actual != assertion_expected
  } else if lower(assertion_operator) in ["*=", "contains"] {
    expect actual contains assertion_expected
  } else if lower(assertion_operator) == "not contains" {
    expect not (actual contains assertion_expected)
  } else if lower(assertion_operator) in ["^=", "starts", "should start with"] {
    expect starts_with(actual, assertion_expected)
  } else if lower(assertion_operator) in ["$=", "ends", "should end with"] {
    expect ends_with(actual, assertion_expected)
  } else if lower(assertion_operator) == "matches" {
    expect actual matches assertion_expected
  } else {
    untranslated "this assertion"
  }
}
keyword `Assertion#2`(
  actual: int,
  assertion_operator: string,
  assertion_expected: int,
  message: string = "",
) {
  if lower(assertion_operator) in ["==", "equal", "equals", "should be"] {
    expect actual == assertion_expected
  } else if lower(assertion_operator) in ["!=", "inequal", "should not be"] {
    expect actual != assertion_expected
  } else if lower(assertion_operator) in [">", "greater than"] {
    expect actual > assertion_expected
  } else if lower(assertion_operator) in ["<", "less than"] {
    expect actual < assertion_expected
  } else if assertion_operator == ">=" {
    expect actual >= assertion_expected
  } else if assertion_operator == "<=" {
    expect actual <= assertion_expected
  } else {
    untranslated "this assertion"
  }
}
keyword `Assertion#3`(
  actual: bool,
  assertion_operator: string,
  assertion_expected: bool,
  message: string = "",
) {
  if lower(assertion_operator) in ["==", "equal", "equals", "should be"] {
    expect actual == assertion_expected
  } else if lower(assertion_operator) in ["!=", "inequal", "should not be"] {
    expect actual != assertion_expected
  } else {
    untranslated "this assertion"
  }
}
keyword `Assertion#4`(
  actual: json,
  assertion_operator: string,
  assertion_expected: [string],
  message: string = "",
) {
  if lower(assertion_operator) in ["*=", "contains"] {
    for item in assertion_expected { expect has_item(actual, item) }
  } else if lower(assertion_operator) == "not contains" {
    for item in assertion_expected { expect not has_item(actual, item) }
  } else if lower(assertion_operator) in ["==", "equal", "equals", "should be"] {
    expect is_all_of(actual, assertion_expected)
  } else {
    untranslated "this assertion"
  }
}

let needless = [
  "New Browser, New Context, Close Browser, Close Context, Close Page, Set Browser Timeout",
  "Set Retry Assertions For, Set Strict Mode, Set Viewport Size, Wait For Load State",
  "Wait Until Network Is Idle, Register Keyword To Run On Failure, Take Screenshot",
  "Highlight Elements, Show Keyword Banner, Set Presenter Mode",
]

let untranslatable = [
  "Add Cookie, Add Locator Handler Click, Add Locator Handler Custom, Add Style Tag, Advance Clock",
  "Cancel Download, Clear Permissions, Close Browser Server, Connect To Browser, Crawl Site",
  "Create Credential, Delete All Cookies, Delete Credential, Deselect Options, Download",
  "Drag And Drop By Coordinates, Drag And Drop Relative To, Eat All Cookies, Emulate Media",
  "Evaluate Javascript, Get Aria Snapshot, Get Attribute Names, Get Boundingbox",
  "Get Browser Catalog, Get Browser Ids, Get Client Size, Get Console Log, Get Context Ids",
  "Get Cookie, Get Cookies, Get Credential, Get Device, Get Devices, Get Download State",
  "Get Element By, Get Element By Role, Get Page Errors, Get Page Ids, Get Scroll Position",
  "Get Scroll Size, Get Select Options, Get Selected Options, Get Style, Get Table Cell Element",
  "Get Table Cell Index, Get Table Row Index, Get Viewport Size, Grant Permissions",
  "Handle Future Dialogs, Http, Install Credential, Launch Browser Server, Local Storage Clear",
  "Local Storage Get Item, Local Storage Remove Item, Local Storage Set Item",
  "Merge Coverage Reports, Mouse Button, Mouse Move, Mouse Move Relative To, Mouse Wheel",
  "New Persistent Context, Pause At, Promise To, Promise To Upload File",
  "Promise To Wait For Download, Record Selector, Remove Locator Handler, Resume Clock",
  "Save Page As Pdf, Save Storage State, Scroll By, Scroll To, Session Storage Clear",
  "Session Storage Get Item, Session Storage Remove Item, Session Storage Set Item",
  "Set Assertion Formatters, Set Default Run Before Unload, Set Geolocation",
  "Set Highlight On Failure, Set Offline, Set Selector Prefix, Set Storage State, Set Time",
  "Start Coverage, Stop Coverage, Switch Browser, Switch Context, Switch Page, Wait For",
  "Wait For Alert, Wait For Alerts, Wait For All Promises, Wait For Condition, Wait For Function",
  "Wait For Request, Wait For Response",
]
