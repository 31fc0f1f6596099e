(model "model" @context name: (_) @name) @item
(extension "extend" @context name: (_) @name) @item
(state "state" @context name: (_) @name) @item
(event "on" @context name: (_) @name) @item
(routine kind: _ @context name: (_) @name) @item
(suite "suite" @context name: (_) @name) @item
(test "test" @context name: (_) @name) @item
