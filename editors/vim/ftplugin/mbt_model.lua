-- The parser is there in what `make editors` builds. Without it, syntax/ does the highlighting.
if vim.treesitter.language.add("mbt_model") then
  vim.treesitter.start()
  vim.wo[0][0].foldexpr = "v:lua.vim.treesitter.foldexpr()"
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. " foldexpr< | call v:lua.vim.treesitter.stop()"
end
