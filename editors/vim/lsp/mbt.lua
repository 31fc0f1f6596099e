--- What the lens above a suite or a test does: runs it in a terminal below.
---@param command lsp.Command
local function run(command)
  local uri, option, name = unpack(command.arguments)
  vim.cmd("wall | belowright new")
  vim.fn.jobstart({ "mbt", "run", vim.uri_to_fname(uri), option, name }, { term = true })
end

---@type vim.lsp.Config
return {
  cmd = { "mbt", "lsp" },
  filetypes = { "mbt_model" },
  root_markers = { ".git" },
  commands = { ["mbt.run"] = run },
  get_language_id = function()
    return "mbt-model"
  end,
}
