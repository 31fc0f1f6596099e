# The words that keyword tables use, where no library has the name. A bare locator is an id, a
# name, a label, or the text of a button or a link.

use imported

keyword Open(address: string) { open address }
keyword Click(target: widget) { click target }
keyword `Double Click`(target: widget) { double_click target }
keyword Hover(target: widget) { hover target }
keyword Type(target: widget, text: string = "") { type target, text }
keyword Select(target: widget, option: string) { select target, option }
keyword Check(target: widget) { check target }
keyword Uncheck(target: widget) { uncheck target }
keyword Press(key: string) { press key }
keyword `Press#2`(target: widget, key: string) { press target, key }
keyword Back() { back }
keyword Refresh() { reload }
keyword Wait(time: duration) { wait time }
keyword `Verify Text`(text: string) { expect text(text) }
keyword `Verify Text#2`(target: widget, text: string) { expect target.text contains text }
keyword `Verify Value`(target: widget, value: string = "") { expect target.value == value }
keyword `Verify Visible`(target: widget) { expect target }
keyword `Verify Title`(title: string) { expect title() == title }
keyword `Verify Url`(part: string) { expect url() contains part }

let aliases = {
  "Navigate": "Open"
  "Navigate To": "Open"
  "Open Url": "Open"
  "Visit": "Open"
  "Tap": "Click"
  "Clear": "Type"
  "Enter": "Type"
  "Enter Text": "Type"
  "Fill": "Type"
  "Input": "Type"
  "Set Text": "Type"
  "Reload": "Refresh"
  "Assert Text": "Verify Text"
  "Assert Value": "Verify Value"
  "Assert Visible": "Verify Visible"
  "Assert Title": "Verify Title"
  "Assert Url": "Verify Url"
  "Verify Element": "Verify Visible"
}
