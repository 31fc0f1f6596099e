# Maestro's commands. The keys of a selector make the `element`; any other key must be a parameter.

use imported

keyword tapOn(
  element: widget,
  optional: bool = false,
  repeat: int = 1,
  retryTapIfNoChange: string = "",
  waitToSettleTimeoutMs: string = "",
  delay: string = "",
) {
  if repeat != 1 {
    untranslated "repeated taps"
  } else if optional {
    if element { click element }
  } else {
    click element
  }
}
keyword doubleTapOn(element: widget, delay: string = "", retryTapIfNoChange: string = "") {
  double_click element
}
keyword longPressOn(element: widget, retryTapIfNoChange: string = "") { long_press element }
keyword inputText(text: string) { append_text focused(), text }
keyword eraseText(charactersToErase: int = 50) {
  type focused(), slice(focused().value, 0, -charactersToErase)
}
keyword pressKey(key: string) {
  if lower(key) == "back" {
    back
  } else if lower(key) in ["enter", "backspace", "tab", "escape"] {
    press key
  } else {
    untranslated "a key of the device"
  }
}
keyword back() { back }
keyword openLink(link: string, autoVerify: string = "", browser: string = "") { open link }
keyword scroll() { scroll "down" }
keyword scrollUntilVisible(
  element: widget,
  direction: string = "",
  timeout: int = 0,
  speed: string = "",
  visibilityPercentage: string = "",
  centerElement: string = "",
  optional: bool = false,
) {
  if optional { if element { scroll element } } else { scroll element, timeout: timeout * 1ms }
}
keyword swipe(direction: string, duration: string = "") { swipe lower(direction) }
keyword `swipe#2`(from: widget, direction: string, duration: string = "") {
  swipe from, lower(direction)
}
keyword takeScreenshot(path: string) { screenshot "${path}.png" }
keyword copyTextFrom(element: widget) { set_variable "maestro.copiedText", element.text }
keyword pasteText() { append_text focused(), string(get_variable("maestro.copiedText")) }

keyword assertVisible(element: widget, optional: bool = false) {
  if not optional { expect element }
}
keyword `assertVisible#2`(element: widget, enabled: bool) {
  expect element and element.enabled == enabled
}
keyword `assertVisible#3`(element: widget, checked: bool) {
  expect element and element.checked == checked
}
keyword `assertVisible#4`(element: widget, focused: bool) {
  expect element and element.focused == focused
}
keyword assertNotVisible(element: widget, optional: bool = false) {
  if not optional { expect not element }
}
keyword extendedWaitUntil(visible: widget, timeout: int = 0, optional: bool = false) {
  if not optional { expect visible, timeout: timeout * 1ms }
}
keyword `extendedWaitUntil#2`(notVisible: widget, timeout: int = 0, optional: bool = false) {
  if not optional { expect not notVisible, timeout: timeout * 1ms }
}

let needless = ["hideKeyboard, waitForAnimationToEnd, startRecording, stopRecording"]
