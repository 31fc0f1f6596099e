; The captures have Neovim's names; editors/build renames them for Helix and Zed. Where two patterns
; match, the later one wins.

(identifier) @variable
(comment) @comment
[(string) (raw_string)] @string
(escape) @string.escape
[(number) (duration)] @number
(boolean) @boolean
(tag) @attribute

((identifier) @variable.builtin (#eq? @variable.builtin "self"))
((identifier) @constant.builtin (#eq? @constant.builtin "null"))

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ":" ";" "."] @punctuation.delimiter
["=" "+=" "-=" "==" "!=" "<" "<=" ">" ">=" "+" "-" "*" "/" ".." "->" "|"] @operator
(interpolation ["${" "}"] @punctuation.special)

[
  "after" "app" "before" "bound" "by" "cover" "crawl" "enter" "expect" "extend" "from" "into"
  "invariant" "join" "let" "maximize" "memo" "merge" "minimize" "mutation" "of" "on" "reach" "remove"
  "rename" "suite" "test" "to" "var" "weights" "with"
] @keyword
"use" @keyword.import
"for" @keyword.repeat
"return" @keyword.return
["if" "then" "else" "when" "whenever"] @keyword.conditional
["and" "or" "not" "in" "contains" "matches" "mod"] @keyword.operator
["keyword" "function" "query" "oracle"] @keyword.function
["enum" "record" "settings" "model" "submodel" "state"] @keyword.type
["start" "end" "modal" "override"] @keyword.modifier

(attribute field: (identifier) @variable.member)
(place field: (identifier) @variable.member)
(named name: (identifier) @variable.member)
(entry key: (identifier) @variable.member)
(fields (parameter name: (identifier) @variable.member))
(parameters (_ name: (identifier) @variable.parameter))
(cases (identifier) @constant)
(criterion kind: (identifier) @constant)

(use module: (identifier) @module)
(app (identifier) @module)
(with app: (identifier) @module)
(routine origin: (identifier) @module)

(type_name) @type
((type_name) @type.builtin
  (#any-of? @type.builtin "bool" "int" "real" "duration" "string" "path" "json" "widget" "set" "map"))
(enum name: (identifier) @type)
(record name: (identifier) @type)
(routine owner: (identifier) @type)
(model name: (identifier) @type)
(submodel name: (identifier) @type)
(state name: (identifier) @type)
(rename name: (identifier) @type)
(_ model: (identifier) @type)
(path (identifier) @type)
(arrow (path . (identifier) @constant.builtin .) (#eq? @constant.builtin "previous"))

(routine name: (identifier) @function)
(event name: (identifier) @function)
(suite name: (identifier) @function)
(weights name: (identifier) @function)
(job name: (identifier) @function)
(step name: (identifier) @function.call)
(call function: (identifier) @function.call)
(call function: (attribute field: (identifier) @function.method.call))
