-- Prints the last capture of each character of the buffer, and the fold level of each line.
vim.treesitter.get_parser():parse(true)
vim.wo.foldmethod = "expr"
local captures, folds = {}, {}
for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
  captures[row] = vim.tbl_map(function(byte)
    local found = vim.treesitter.get_captures_at_pos(0, row - 1, byte - 1)
    return #found > 0 and found[#found].capture or ""
  end, vim.str_utf_pos(line))
  folds[row] = vim.fn.foldlevel(row)
end
io.write(vim.json.encode({ captures = captures, folds = folds }))
