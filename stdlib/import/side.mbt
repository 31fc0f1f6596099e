# Selenium IDE's commands. Their parameters are the target and the value; a `query` stores its
# result under the name in the value. Each `verify…` is the `assert…` of that name.

use imported

keyword open(address: string) { open address }
keyword click(target: widget) { click target }
keyword doubleClick(target: widget) { double_click target }
keyword mouseOver(target: widget) { hover target }
keyword dragAndDropToObject(source: widget, target: widget) { drag source, target }
keyword type(target: widget, text: string = "") { type target, text }
keyword sendKeys(target: widget, keys: [string] = []) {
  for key in keys { send_keys target, key }
}
keyword check(target: widget) { check target }
keyword uncheck(target: widget) { uncheck target }
keyword select(target: widget, option: string) {
  if option matches '^index=' {
    select_index target, int(slice(option, 6))
  } else if option matches '^id=' {
    untranslated "an option by its id"
  } else {
    select target, extract(option, '^(?:label=|value=)?(.*)')
  }
}
keyword close() { close_tab }
keyword pause(time: int = 0) { wait time * 1ms }
keyword echo(message: string = "") { log message }

keyword acceptAlert() { accept }
keyword dismissConfirmation() { dismiss }
keyword webdriverAnswerOnVisiblePrompt(answer: string = "") { accept answer }
keyword assertAlert(message: string = "") { expect dialog().text == message }

keyword assertTitle(title: string = "") { expect title() == title }
keyword assertText(target: widget, text: string = "") { expect target.text == text }
keyword assertNotText(target: widget, text: string = "") { expect target.text != text }
keyword assertValue(target: widget, value: string = "") {
  expect string(target.property("value")) == value
}
keyword assertChecked(target: widget) { expect target.checked }
keyword assertNotChecked(target: widget) { expect not target.checked }
keyword assertEditable(target: widget) { expect has_state(target, "editable") }
keyword assertNotEditable(target: widget) { expect not has_state(target, "editable") }
keyword assertElementPresent(target: widget) { expect target.count > 0 }
keyword assertElementNotPresent(target: widget) { expect target.count == 0 }
keyword assertSelectedLabel(target: widget, label: string = "") { expect target.value == label }
keyword assertSelectedValue(target: widget, value: string = "") {
  expect chosen(target, "value") == [value]
}
keyword assertNotSelectedValue(target: widget, value: string = "") {
  expect chosen(target, "value") != [value]
}

keyword waitForText(target: widget, text: string = "") { expect target.text == text, timeout: 30s }
keyword waitForElementPresent(target: widget, time: int = 0) {
  expect target.count > 0, timeout: time * 1ms
}
keyword waitForElementNotPresent(target: widget, time: int = 0) {
  expect target.count == 0, timeout: time * 1ms
}
keyword waitForElementVisible(target: widget, time: int = 0) { expect target, timeout: time * 1ms }
keyword waitForElementNotVisible(target: widget, time: int = 0) {
  expect not target, timeout: time * 1ms
}
keyword waitForElementEditable(target: widget, time: int = 0) {
  expect has_state(target, "editable"), timeout: time * 1ms
}
keyword waitForElementNotEditable(target: widget, time: int = 0) {
  expect not has_state(target, "editable"), timeout: time * 1ms
}

query storeText(target: widget) -> string = target.text
query storeValue(target: widget) -> string = string(target.property("value"))
query storeAttribute(target: widget, name: string) -> string = property_or_attribute(target, name)
query storeElementCount(target: widget) -> int = target.count
query storeTitle(unused: string = "") -> string = title()

let aliases = {
  editContent: "type"
  storeXpathCount: "storeElementCount"
  acceptConfirmation: "acceptAlert"
  webdriverChooseOkOnVisibleConfirmation: "acceptAlert"
  webdriverChooseCancelOnVisibleConfirmation: "dismissConfirmation"
  webdriverChooseCancelOnVisiblePrompt: "dismissConfirmation"
  dismissPrompt: "dismissConfirmation"
  answerPrompt: "webdriverAnswerOnVisiblePrompt"
  assertConfirmation: "assertAlert"
  assertPrompt: "assertAlert"
}

let needless = [
  "setWindowSize, setSpeed, debugger, mouseOut, chooseOkOnNextConfirmation, answerOnNextPrompt",
  "chooseCancelOnNextConfirmation, chooseCancelOnNextPrompt",
]
