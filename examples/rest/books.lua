local mbt = require("mbt")

local oracles = {}

---@param context mbt.Context
---@return boolean
---@return string?
function oracles.views_agree(context)
  local books = mbt.response().url:match("^.-/books")
  local listed = mbt.http.get(books).json
  if context.state ~= "Stocked" then
    return #listed == 0, ("after `%s` the list still has %d books"):format(context.event, #listed)
  end
  local found = mbt.http.get(books, { query = { title = context.vars.title } }).json
  return #listed == 1 and #found == 1 and found[1].id == context.vars.id,
    ("the list is %s, and a search gives %s"):format(mbt.json.encode(listed), mbt.json.encode(found))
end

return oracles
