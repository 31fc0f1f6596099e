# What every script has, without a `use`. Where a function takes a list, it takes a set too.

# ---- Conversions

# The number without its fraction: `int(-2.7)` is -2.
function int(number: real) -> int from runtime
function int(number: int) -> int from runtime

# The whole number that a text holds. Space around it is ignored; anything else is an error.
function int(text: string) -> int from runtime

# 1 for true and 0 for false.
function int(truth: bool) -> int from runtime

# A duration in milliseconds.
function int(time: duration) -> int from runtime

# A JSON number, string or bool, converted in the same ways.
function int(value: json) -> int from runtime

# The same number as a real, so that dividing it keeps the fraction.
function real(number: int) -> real from runtime
function real(number: real) -> real from runtime

# The number that a text holds, with a point before its fraction: `real("19.90")`.
function real(text: string) -> real from runtime

# A JSON number or string, converted in the same ways.
function real(value: json) -> real from runtime

# Any value as `"${value}"` shows it.
function string(value: T) -> string from runtime

# The value that a JSON text stands for.
function parse_json(text: string) -> json from runtime

# A value as JSON text, on one line and with the keys of each object in order.
function to_json(value: json) -> string from runtime

# ---- Numbers

# The number without its sign.
function abs(number: int) -> int from runtime
function abs(number: real) -> real from runtime

# The smaller of two values.
function min(a: int, b: int) -> int from runtime
function min(a: real, b: real) -> real from runtime
function min(a: T, b: T) -> T from runtime

# The smallest item. An empty list is an error.
function min(items: [T]) -> T from runtime

# The larger of two values.
function max(a: int, b: int) -> int from runtime
function max(a: real, b: real) -> real from runtime
function max(a: T, b: T) -> T from runtime

# The largest item. An empty list is an error.
function max(items: [T]) -> T from runtime

# The total of the items; of none, zero.
function sum(items: [int]) -> int from runtime
function sum(items: [real]) -> real from runtime
function sum(items: [duration]) -> duration from runtime

# The nearest whole number. A half goes away from zero.
function round(number: real) -> int from runtime

# The number with 0 to 15 places after the point, as a price is rounded: `round(1.005, 2)` is 1.01.
function round(number: real, places: int) -> real from runtime

# The nearest whole number that is not above it.
function floor(number: real) -> int from runtime

# The nearest whole number that is not below it.
function ceil(number: real) -> int from runtime

# ---- Lengths and parts

# How many characters (Unicode code points) a text has.
function len(text: string) -> int from runtime

# How many items a list has.
function len(items: [T]) -> int from runtime

# How many keys a map has.
function len(entries: map[K, V]) -> int from runtime

# The length of a JSON string, array or object.
function len(value: json) -> int from runtime

# The part from `start` up to, but without, `end`; with no `end`, the rest. Positions count from 0,
# or from the end where -1 is the last. A position past either end means that end.
function slice(text: string, start: int, end: int) -> string from runtime
function slice(text: string, start: int) -> string from runtime
function slice(items: [T], start: int, end: int) -> [T] from runtime
function slice(items: [T], start: int) -> [T] from runtime

# The position where a part or an item first occurs, or -1.
function index_of(text: string, part: string) -> int from runtime
function index_of(items: [T], item: T) -> int from runtime

# A text or a list, several times over: `repeat("a", 256)`.
function repeat(text: string, times: int) -> string from runtime
function repeat(items: [T], times: int) -> [T] from runtime

# ---- Text

# The text in capital letters.
function upper(text: string) -> string from runtime

# The text in small letters.
function lower(text: string) -> string from runtime

# The text without white space at either end.
function trim(text: string) -> string from runtime

# The parts between the separators; with "" as the separator, the characters. An empty text has no
# parts.
function split(text: string, separator: string) -> [string] from runtime

# The items as text, with a separator between them.
function join(items: [T], separator: string = "") -> string from runtime

# The text with every `old` changed to `new`. Both are plain text, not patterns.
function replace(text: string, old: string, new: string) -> string from runtime

# Whether the text begins with the part.
function starts_with(text: string, part: string) -> bool from runtime

# Whether the text ends with the part.
function ends_with(text: string, part: string) -> bool from runtime

# The first match of a regular expression or, if that has groups, its first group:
# `extract("Order 17 placed", 'Order (\d+)')` is "17". No match is an error.
function extract(text: string, pattern: string) -> string from runtime

# The same for every match, of which there may be none.
function extract_all(text: string, pattern: string) -> [string] from runtime

# The text as one part of an address, with its `/`, `&`, spaces and the like percent-encoded.
function url_encode(text: string) -> string from runtime

# The text's UTF-8 in base64, as for `"Basic " + base64("ada:" + secret("PASSWORD"))`.
function base64(text: string) -> string from runtime

# ---- Lists and maps

# The items in ascending order. Text is ordered by code point, so "Z" comes before "a".
function sorted(items: [T]) -> [T] from runtime

# The items, last one first.
function reversed(items: [T]) -> [T] from runtime

# The items without repeats, each where it first occurs.
function distinct(items: [T]) -> [T] from runtime

# How often an item occurs.
function count(items: [T], item: T) -> int from runtime

# Whether at least one item is true: `any([n > 9 for n in counts])`.
function any(truths: [bool]) -> bool from runtime

# Whether no item is false.
function all(truths: [bool]) -> bool from runtime

# The keys of a map or of a JSON object, in ascending order.
function keys(entries: map[K, V]) -> [K] from runtime
function keys(object: json) -> [string] from runtime

# The values of a map or of a JSON object, in the order of their keys.
function values(entries: map[K, V]) -> [V] from runtime
function values(object: json) -> [json] from runtime

# ---- Configuration and data

# An environment variable, or `default` if it is not set. With no default, that is an error.
function env(name: string, default: string) -> string from runtime
function env(name: string) -> string from runtime

# The rows of a CSV file, as records whose fields are named by its header.
function csv(file: path) -> [T] from runtime

# An environment variable that is masked in every log, export and report.
query secret(name: string) -> string from runtime

# The pattern with each `{}` replaced by text that no other call or run gives:
# `unique("u{}@example.org")`.
query unique(pattern: string) -> string from runtime

# ---- Steps

# Adds a line to the test's log.
keyword log(message: T) from runtime

# Fails the test.
keyword fail(reason: string = "") from runtime

# Does nothing. It is the body of an event that needs no step.
keyword pass() from runtime

# Lets time pass, for an app that acts on a timer. Steps and expectations wait by themselves.
keyword wait(time: duration) from runtime
