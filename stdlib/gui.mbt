# The steps and widgets that every GUI driver shares, so that a model moves between them.

# ---- Widgets

# A button, by the name that a user sees or a screen reader says.
function button(name: string) -> widget from driver

# A link, by its name.
function link(name: string) -> widget from driver

# A place to enter or choose a value, by its label or its placeholder.
function field(label: string) -> widget from driver

# A checkbox, a switch or a radio button, by its label.
function checkbox(label: string) -> widget from driver

# A heading of any level, by its text.
function heading(name: string) -> widget from driver

# The innermost element that shows this text.
function text(content: string) -> widget from driver

# The element with this id.
function id(name: string) -> widget from driver

# The open dialog: an alert, a confirmation or a prompt, or else one that the app draws itself.
function dialog() -> widget from driver

# The element that has the keyboard's focus.
function focused() -> widget from driver

# One of the matches, counted from 0; or from the end, where -1 is the last.
function widget.nth(index: int) -> widget from driver

# The matches of `inner` that are inside this widget.
function widget.find(inner: widget) -> widget from driver

# The matches that have `inner` inside them.
function widget.having(inner: widget) -> widget from driver

# ---- What a widget shows

# Its text as it is shown, with each run of white space as one space.
query widget.text -> string from driver

# The text of each match.
query widget.texts -> [string] from driver

# What a field holds; of a list to choose from, the text of the chosen option.
query widget.value -> string from driver

# How many elements match.
query widget.count -> int from driver

# Whether any match is shown. As a condition, a bare widget means this.
query widget.visible -> bool from driver

# Whether it can be used.
query widget.enabled -> bool from driver

# Whether a checkbox, a switch or a radio button is on.
query widget.checked -> bool from driver

# Whether it has the keyboard's focus.
query widget.focused -> bool from driver

# The value of an attribute, or "" if it has none.
query widget.attribute(name: string) -> string from driver

# ---- Steps

# Clicks or taps a widget.
keyword click(target: widget) from driver

# Clicks a widget twice.
keyword double_click(target: widget) from driver

# Presses a widget and holds it.
keyword long_press(target: widget, hold: duration = 800ms) from driver

# Drags one widget and drops it on another.
keyword drag(source: widget, target: widget) from driver

# Replaces what a field holds.
keyword type(target: widget, text: string) from driver

# Chooses an option of a list, by its text or else its value.
keyword select(target: widget, option: string) from driver

# Turns a checkbox, a switch or a radio button on, unless it is on.
keyword check(target: widget) from driver

# Turns a checkbox or a switch off, unless it is off.
keyword uncheck(target: widget) from driver

# Presses a key, such as "Enter" or "a", or a chord, such as "Control+Shift+Z".
keyword press(key: string) from driver

# Gives a widget the focus, and presses a key or a chord.
keyword press(target: widget, key: string) from driver

# Scrolls until a widget is in view.
keyword scroll(target: widget) from driver

# Scrolls the screen by most of its size: "up", "down", "left" or "right".
keyword scroll(direction: string) from driver

# Scrolls a widget by most of its size: "up", "down", "left" or "right".
keyword scroll(target: widget, direction: string) from driver

# Moves a finger across the screen: "up", "down", "left" or "right".
keyword swipe(direction: string) from driver

# Moves a finger across a widget: "up", "down", "left" or "right".
keyword swipe(target: widget, direction: string) from driver

# Goes back, as the browser's or the device's own button does.
keyword back() from driver

# Answers an alert, a confirmation or a prompt with OK.
keyword accept() from driver

# Types an answer into a prompt, and confirms it.
keyword accept(answer: string) from driver

# Answers an alert, a confirmation or a prompt with Cancel.
keyword dismiss() from driver

# Waits until a widget is shown.
keyword wait(target: widget) {
  expect target.visible
}

# Saves a picture of the screen as a PNG file.
keyword screenshot(file: path) from runtime
