-- Edits the buffer as a user would, with the server that the plug-in starts, and prints what came of it.
local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local function find(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

await("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0, name = "mbt" }) > 0
end)
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local seen = {}

local function ask(method)
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local answer = assert(client:request_sync(method, position, 60000, vim.api.nvim_get_current_buf()))
  return assert(answer.result, vim.inspect(answer.err))
end

vim.cmd([[%s/-> Open/-> Opne/]])
await("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
seen.diagnostic = vim.diagnostic.get(0)[1]

find([[-> \zsOpne]])
local completions = ask("textDocument/completion")
seen.completions = vim.tbl_map(function(item)
  return item.label
end, completions.items or completions)

vim.cmd([[%s/Opne/Open/]])
await("the diagnostic to go", function()
  return #vim.diagnostic.get(0) == 0
end)

find([[state \zsOpen]])
vim.lsp.buf.rename("Ajar")
await("the rename", function()
  return text():find("Ajar") ~= nil
end)
seen.renamed = text()

local lens = vim.iter(ask("textDocument/codeLens")):find(function(each)
  return each.command.command == "mbt.run"
end)
client:exec_cmd(lens.command, { bufnr = 0 })
seen.run = vim.api.nvim_get_chan_info(vim.bo.channel).argv

client:stop()
io.write(vim.json.encode(seen))
