; For nvim-treesitter's indentexpr. Without that plug-in, editors/vim/indent does the work.

[
  (members) (block) (goals) (cases) (fields) (map) (list) (comprehension) (arguments) (parameters)
  (parenthesized)
] @indent.begin

["}" "]" ")"] @indent.branch @indent.end
(ERROR ["{" "[" "("]) @indent.begin
(comment) @indent.auto
