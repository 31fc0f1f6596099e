-- The variables of the module `imported`. Each worker has its own.

---A value is wrapped, so that it may be nil.
---@type table<string, {value: any}>
local variables = {}

---Names are the same whatever their letter case, spaces and underscores.
---@param name string
---@return string
local function key(name)
  return (name:lower():gsub("[ _]", ""))
end

return {
  ---@param name string
  ---@param value any
  set_variable = function(name, value)
    variables[key(name)] = { value = value }
  end,

  forget_variables = function()
    variables = {}
  end,

  ---@param name string
  ---@return boolean
  variable_is_set = function(name)
    return variables[key(name)] ~= nil
  end,

  ---@param name string
  ---@return any
  set_value = function(name)
    return variables[key(name)].value
  end,
}
