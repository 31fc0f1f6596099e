# What scripts from `mbt import` need beside mbt's own steps: other tools' variables, values and
# locators.

use web

# Fails. It stands for something that `mbt import` could not translate.
keyword untranslated(what: string) -> json {
  fail "this has no translation: ${what}"
}

# ---- Variables that change during a test

# Sets a variable until the end of the test.
keyword set_variable(name: string, value: json) from "imported.lua"

# Forgets all that `set_variable` has set.
keyword forget_variables() from "imported.lua"

# Whether `set_variable` has set it.
query variable_is_set(name: string) -> bool from "imported.lua"

# What `set_variable` has set it to.
query set_value(name: string) -> json from "imported.lua"

# A variable that the test has set, or else the environment's. If neither has it, that is an error.
query get_variable(name: string) -> json {
  if variable_is_set(name) { return set_value(name) }
  if lower(name) matches 'passw|pwd|secret|token' { return secret(name) }
  return env(name)
}

# The same, or `default` if neither has it.
query variable_or(name: string, default: json) -> json {
  if variable_is_set(name) or env(name, "") != "" { return get_variable(name) }
  return default
}

# ---- Values, as Robot Framework sees them

# Any value as `json`.
function data(value: json) -> json = value

# A value as text. The constants are "True", "False" and "None".
function as_text(value: json) -> string {
  if value == null { return "None" }
  if value == true { return "True" }
  if value == false { return "False" }
  return string(value)
}

# The same, where a list or a map is an error.
function as_single_text(value: json) -> string {
  if to_json(value) matches '^[\[{]' { return value }
  return as_text(value)
}

# Each item of a list as text.
function as_texts(list: json) -> [string] = [as_text(item) for item in items_of(list)]

# A number of seconds, or a time such as "1 min 30 s".
function as_duration(time: string) -> duration = sum([
  one_duration(part)
  for part in extract_all(lower(time), '[\d.]+\s*[a-z]*')
])

# A number with one unit, or with none for seconds.
function one_duration(time: string) -> duration {
  let unit = if time matches 'ms|milli' then 1 else if "m" in time then 60_000 else 1000
  return round(real(extract(time, '[\d.]+')) * unit * (if "h" in time then 3600 else 1)) * 1ms
}

# False for null, false, 0, what is empty, and the words "false", "no", "off" and "none".
function is_true(value: json) -> bool = not (lower(string(value)) in [
  "", "null", "false", "no", "off", "none", "0", "[]", "{}",
])

# A value, or `default` if it is null, false or empty.
function value_or(value: json, default: json) -> json {
  if string(value) in ["", "null", "false"] { return default }
  return value
}

# The items of a list, or the keys of a map.
function items_of(value: json) -> [json] {
  if starts_with(to_json(value), "{") { return [data(key) for key in keys(value)] }
  return value
}

# The items of several lists, as one.
function flattened(lists: json) -> [json] = [
  item
  for list in items_of(lists)
  for item in items_of(list)
]

# The items of a list, so many at a time.
function grouped(list: json, size: int) -> [json] = [
  data(slice(items_of(list), i, i + size))
  for i in numbers(0, len(list), size)
]

# Each item of a list, after its index.
function enumerated(list: json) -> [json] = [
  data([i, item_of(list, i)])
  for i in numbers(0, len(list))
]

# Each key of a map, with its value.
function entries_of(map: json) -> [json] = [data([key, map[key]]) for key in keys(map)]

# The first items of several lists, then their second items, and so on to the end of the shortest.
function zipped(lists: json) -> [json] {
  let shortest = min([len(list) for list in items_of(lists)])
  return [data([item_of(list, i) for list in items_of(lists)]) for i in numbers(0, shortest)]
}

# An item of a list, counted from the end if `key` is negative, or of a map.
function item_of(value: json, key: json) -> json {
  if starts_with(to_json(value), "{") { return value[as_text(key)] }
  let index = if int(key) < 0 then len(value) + int(key) else int(key)
  if starts_with(to_json(value), '"') { return split(value, "")[index] }
  return items_of(value)[index]
}

# How many characters or items it has.
function length_of(value: json) -> int = len(value)

# Whether a text has that part, a list that item, or a map that key.
function has_item(value: json, item: string) -> bool {
  if starts_with(to_json(value), '"') { return item in as_text(value) }
  return item in as_texts(value)
}

# Whether a list has just these items, in any order, or another value is the only one of them.
function is_all_of(value: json, items: [string]) -> bool {
  if starts_with(to_json(value), "[") { return sorted(as_texts(value)) == sorted(items) }
  return [as_text(value)] == items
}

# The numbers from `start` up to, but without, `end`.
function numbers(start: int, end: int, step: int = 1) -> [int] = [
  start + i * step
  for i in 0..ceil(real(end - start) / step) - 1
]

# Whether all of the text fits a pattern in which `*` is anything and `?` is one character.
function fits_glob(text: string, pattern: string) -> bool {
  let parts = [
    if sign == "*" then ".*" else if sign == "?" then "." else '\Q' + sign + '\E'
    for sign in split(pattern, "")
  ]
  return text matches "(?s)\\A${join(parts)}\\z"
}

# The text without the quotes around it.
function unquoted(text: string) -> string =
    if text matches "^[\"']" then slice(text, 1, -1) else text

# ---- Locators

# A text as XPath writes it.
function xpath_text(text: string) -> string {
  if not ("'" in text) { return "'${text}'" }
  return "concat('" + replace(text, "'", "', \"'\", '") + "')"
}

# The elements with this id or name. A "button" is also found by its value or its text, a "link" by
# its address or its text, and an "image" by its source or its `alt`. "any" adds labels and texts.
function named(name: string, kind: string = "") -> widget {
  let it = xpath_text(name)
  let own = "@id=${it} or @name=${it}"
  let shown = "normalize-space()=${it}"
  if kind == "button" { return xpath("(//input|//button)[${own} or @value=${it} or ${shown}]") }
  if kind == "link" { return xpath("//a[${own} or @href=${it} or ${shown}]") }
  if kind == "image" { return xpath("(//img|//input)[${own} or @src=${it} or @alt=${it}]") }
  if kind == "" { return xpath("//*[${own}]") }
  let labelled = "@id=//label[${shown}]/@for or @placeholder=${it} or @aria-label=${it}"
  let pressed = "(self::button or self::a) and ${shown} or @type='submit' and @value=${it}"
  return xpath("//*[${own} or ${labelled} or ${pressed}] | //label[${shown}]//input")
}

# The elements with this `name`.
function by_name(name: string) -> widget = xpath("//*[@name=${xpath_text(name)}]")

# The elements of this class.
function by_class(name: string) -> widget = css("." + name)

# The links whose text has this part.
function by_link_part(
  part: string,
) -> widget = xpath("//a[contains(normalize-space(), ${xpath_text(part)})]")

# For "id:x", the elements with `data-id="x"`.
function by_data(entry: string) -> widget {
  let colon = index_of(entry, ":")
  return xpath("//*[@data-${slice(entry, 0, colon)}=${xpath_text(slice(entry, colon + 1))}]")
}

# The elements with this `data-testid`.
function by_test_id(name: string) -> widget = by_data("testid:" + unquoted(name))

# The elements with this accessibility id.
function by_description(
  name: string,
) -> widget = xpath("//*[@content-desc=${xpath_text(name)} or @aria-label=${xpath_text(name)}]")

# A cell of a table. Rows and columns count from 1, or from the end where -1 is the last.
function table_cell(table: widget, row: int, column: int) -> widget = table_row(table, row)
    .find(xpath("./th|./td"))
    .nth(if column > 0 then column - 1 else column)

# A row of a table, counted likewise.
function table_row(table: widget, row: int) -> widget = table.find(css("tr"))
    .nth(if row > 0 then row - 1 else row)

# What a locator of SeleniumLibrary finds. `kind` is as for `named`.
function locate(locator: string, kind: string = "") -> widget {
  let parts = split(replace(locator, " >> xpath:/", " >> xpath:./"), " >> ")
  if len(parts) < 2 { return locate_part(locator, kind) }
  return at_index(find_in_turn([locate_part(part, "") for part in without_index(parts)]), parts)
}

# The same, for a locator with no `>>`.
function locate_part(locator: string, kind: string) -> widget {
  if locator matches '^\(*//' { return xpath(locator) }
  if not (locator matches '^[A-Za-z_ ]+[:=]') { return named(locator, kind) }
  let strategy = lower(trim(extract(locator, '^[^:=]+')))
  let value = extract(locator, '(?s)^[^:=]+.\s*(.*)')
  if strategy == "id" { return id(value) }
  if strategy in ["css", "tag"] { return css(value) }
  if strategy == "xpath" { return xpath(value) }
  if strategy == "text" { return text(value) }
  if strategy == "name" { return by_name(value) }
  if strategy == "class" { return by_class(value) }
  if strategy in ["link", "linktext"] { return link(value) }
  if strategy in ["partial link", "partiallinktext"] { return by_link_part(value) }
  if strategy == "data" { return by_data(value) }
  if strategy == "accessibility_id" { return by_description(value) }
  return named(if strategy in ["identifier", "default"] then value else locator, kind)
}

# What a selector of the Browser library finds.
function locate_selector(selector: string) -> widget {
  let parts = [trim(part) for part in split(replace(selector, ">>>", ">>"), ">>")]
  let steps = [locate_selector_part(parts[i], i > 0) for i in 0..len(without_index(parts)) - 1]
  return at_index(find_in_turn(steps), parts)
}

# A locator for each of the matches of one.
function each_match(locator: string, count: int) -> [string] = [
  "${locator} >> nth=${i}"
  for i in 0..count - 1
]

# The parts of a locator, without a last `nth=`.
function without_index(parts: [string]) -> [string] =
    if starts_with(parts[len(parts) - 1], "nth=") then slice(parts, 0, -1) else parts

# The match that a last `nth=` chooses, or else all.
function at_index(target: widget, parts: [string]) -> widget =
    if without_index(parts) == parts then target
    else target.nth(int(slice(parts[len(parts) - 1], 4)))

# A part of such a selector, between its `>>`. XPath starts from the part before, if it is `inner`.
function locate_selector_part(part: string, inner: bool) -> widget {
  let value = extract(part, '(?s)^(?:(?:css|xpath|id|text|data-testid)\s*=\s*)?(.*)')
  if part matches '^(?:xpath\s*=|\(*//|\.\.)' {
    return xpath(if inner and starts_with(value, "/") then "." + value else value)
  }
  if part matches '^id\s*=' { return id(value) }
  if part matches "^(?:text\\s*=|[\"'])" { return text(unquoted(value)) }
  if part matches '^data-testid\s*=' { return by_test_id(value) }
  return css(value)
}

# Each of up to four widgets inside the one before. More are an error when the widget is used.
function find_in_turn(widgets: [widget]) -> widget {
  if len(widgets) == 1 { return widgets[0] }
  if len(widgets) == 2 { return widgets[0].find(widgets[1]) }
  let third = widgets[0].find(widgets[1]).find(widgets[2])
  if len(widgets) == 3 { return third }
  return third.find(if len(widgets) == 4 then widgets[3] else css("more than four parts >>"))
}

# ---- Steps

# Types at the end of what a field holds.
keyword append_text(target: widget, text: string) {
  type target, target.value + text
}

# Presses a key or a chord that Selenium names, such as "ARROW_DOWN" or "CTRL+a". Other text is
# typed key by key.
keyword send_keys(target: widget, keys: string) {
  let modifier = '(?:CTRL|CONTROL|ALT|SHIFT|META|COMMAND)'
  let named = 'ENTER|RETURN|TAB|ESC(?:APE)?|SPACE|BACK_?SPACE|DEL(?:ETE)?|INSERT|HOME|END|PAGE_?(?:UP|DOWN)'
  if keys matches
      "^(?:${modifier}\\+.+|${modifier}|${named}|(?:ARROW_)?(?:UP|DOWN|LEFT|RIGHT)|F\\d\\d?)$" {
    press target, replace(keys, "_", "")
  } else {
    for letter in split(keys, "") { press target, if letter == "\n" then "Enter" else letter }
  }
}

# Chooses the option of a list that has this number, from 0.
keyword select_index(target: widget, index: int) {
  select target, target.find(css("option")).nth(index).property("label")
}

# ---- Reading

# What a field holds, or else the text of the element.
query text_or_value(target: widget) -> string =
    if string(target.property("tagName")) in ["INPUT", "TEXTAREA"] then target.value
    else target.text

# What Selenium calls an attribute: the property of that name, if there is one.
query property_or_attribute(target: widget, name: string) -> string {
  if name == "style" or target.property(name) == null { return target.attribute(name) }
  return string(target.property(name))
}

# A property of each match, as text.
query properties(target: widget, name: string) -> [string] = [
  string(target.nth(i).property(name))
  for i in 0..target.count - 1
]

# The "label" or the "value" of each option that is chosen in a list.
query chosen(list: widget, name: string) -> [string] = properties(
  list.find(css("option:checked")),
  name,
)

# The states that the Browser library would give an element.
query states_of(target: widget) -> [string] {
  if target.count == 0 { return ["detached"] }
  let checkable = string(target.property("type")) in ["checkbox", "radio"]
  let writable = target.enabled and target.property("readOnly") != true
  return [
    "attached",
    if target.visible then "visible" else "hidden",
    if target.enabled then "enabled" else "disabled",
    if writable then "editable" else "readonly",
    if target.focused then "focused" else "defocused",
    if target.property("selected") == true then "selected" else "deselected",
  ] + (if not checkable then [] else if target.checked then ["checked"] else ["unchecked"])
}

# Whether it has one of those. What is not there is "hidden" too.
query has_state(target: widget, state: string) -> bool =
    if state == "hidden" then not target.visible else state in states_of(target)
