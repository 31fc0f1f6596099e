# Robot Framework's BuiltIn, String and Collections. docs/importing.md says how a table is written.

use imported

# ---- Checks

keyword `Should Be Equal`(
  first: string,
  second: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case { expect lower(first) == lower(second) } else { expect first == second }
}
keyword `Should Not Be Equal`(
  first: string,
  second: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case { expect lower(first) != lower(second) } else { expect first != second }
}
keyword `Should Be Equal As Integers`(first: int, second: int, msg: string = "") {
  expect first == second
}
keyword `Should Not Be Equal As Integers`(first: int, second: int, msg: string = "") {
  expect first != second
}
keyword `Should Be Equal As Numbers`(
  first: real,
  second: real,
  msg: string = "",
  values: string = "",
  precision: int = 6,
) {
  expect round(first, precision) == round(second, precision)
}
keyword `Should Contain`(
  container: string,
  item: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect lower(container) contains lower(item)
  } else {
    expect container contains item
  }
}
keyword `Should Contain#2`(
  container: json,
  item: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case { untranslated "ignore_case" } else { expect has_item(container, item) }
}
keyword `Should Not Contain`(
  container: string,
  item: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case {
    expect not (lower(container) contains lower(item))
  } else {
    expect not (container contains item)
  }
}
keyword `Should Not Contain#2`(
  container: json,
  item: string,
  msg: string = "",
  values: string = "",
  ignore_case: bool = false,
) {
  if ignore_case { untranslated "ignore_case" } else { expect not has_item(container, item) }
}
keyword `Should Start With`(str1: string, str2: string, msg: string = "") {
  expect starts_with(str1, str2)
}
keyword `Should End With`(str1: string, str2: string, msg: string = "") {
  expect ends_with(str1, str2)
}
keyword `Should Match`(string: string, pattern: string, msg: string = "") {
  expect fits_glob(string, pattern)
}
keyword `Should Match Regexp`(string: string, pattern: string, msg: string = "") {
  expect string matches pattern
}
keyword `Should Not Match Regexp`(string: string, pattern: string, msg: string = "") {
  expect not (string matches pattern)
}
keyword `Should Be Empty`(item: json, msg: string = "") { expect length_of(item) == 0 }
keyword `Should Not Be Empty`(item: json, msg: string = "") { expect length_of(item) > 0 }
keyword `Length Should Be`(item: json, length: int, msg: string = "") {
  expect length_of(item) == length
}
keyword `List Should Contain Value`(list_: json, value: string, msg: string = "") {
  expect has_item(list_, value)
}
keyword `List Should Not Contain Value`(list_: json, value: string, msg: string = "") {
  expect not has_item(list_, value)
}
keyword `Lists Should Be Equal`(list1: json, list2: json, msg: string = "") {
  expect as_texts(list1) == as_texts(list2)
}

# ---- Steps

keyword Log(message: string = "", options: [string] = []) { log message }
keyword Fail(msg: string = "", tags: [string] = []) { fail msg }
keyword Sleep(time_: duration, reason: string = "") { wait time_ }

# ---- Values

query `Get Length`(item: json) -> int = length_of(item)
query `Get From List`(list_: json, index: int) -> json = item_of(list_, index)
query `Get From Dictionary`(dictionary: json, key: string) -> json = item_of(dictionary, key)
query `Get Dictionary Keys`(dictionary: json) -> json = items_of(dictionary)
query `Convert To String`(item: string) -> string = item
query `Convert To Integer`(item: int) -> int = item
query `Convert To Number`(item: real) -> real = item * 1.0
query `Convert To Boolean`(item: bool) -> bool = item
query `Convert To Lower Case`(string: string) -> string = lower(string)
query `Convert To Upper Case`(string: string) -> string = upper(string)
query `Strip String`(string: string) -> string = trim(string)
query `Replace String`(
  string: string,
  search_for: string,
  replace_with: string,
) -> string = replace(string, search_for, replace_with)
query `Remove String`(string: string, removable: string) -> string = replace(string, removable, "")
query `Split String`(string: string, separator: string) -> json = split(string, separator)
query `Split String#2`(string: string) -> json = extract_all(string, '\S+')
query `Split To Lines`(string: string) -> json = extract_all(string, '(?m)^.*$')
query `Get Substring`(string: string, start: int, end: int) -> string = slice(string, start, end)
query `Get Substring#2`(string: string, start: int) -> string = slice(string, start)
query `Get Environment Variable`(name: string, default: string) -> string = env(name, default)
query `Get Environment Variable#2`(name: string) -> string = env(name)

let aliases = {
  "Should Be Equal As Strings": "Should Be Equal"
  "Should Not Be Equal As Strings": "Should Not Be Equal"
  "Dictionary Should Contain Key": "List Should Contain Value"
  "Log To Console": "Log"
  "Fatal Error": "Fail"
}

let needless = [
  "No Operation, Comment, Log Many, Log Variables, Log List, Log Dictionary, Set Log Level",
  "Set Tags, Remove Tags, Set Test Documentation, Set Test Message, Set Suite Documentation",
  "Set Suite Metadata",
]
