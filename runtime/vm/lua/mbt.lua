-- `require "mbt"`: the script's routines by name, and what only Lua needs.
local native = ...

local mbt = setmetatable({ http = {}, json = { null = native.null } }, { __index = native.index_module })
package.loaded.mbt = mbt
package.path = native.path .. package.path
table.insert(package.searchers, 1, native.find_module)

local widget = native.widget_metatable
widget.__index = native.index_widget
widget.__tostring = native.spell
widget.__metatable = false

---@param a userdata
---@param b userdata
---@return boolean
function widget.__eq(a, b)
  return tostring(a) == tostring(b)
end

mbt.with = native.with
mbt.with_timeout = native.with_timeout

---@param attempt fun(): any
---@param timeout? integer
---@return any
function mbt.eventually(attempt, timeout)
  local deadline = native.now() + (timeout or 5000)
  while true do
    local ran, result, reason = xpcall(attempt, native.trace)
    if ran and result then
      return result
    elseif native.now() >= deadline then
      error(ran and (reason or "the condition did not come to hold") or result, 0)
    end
    mbt.wait(25)
  end
end

-- JSON

---@param value any
---@return string
function mbt.json.encode(value)
  return mbt.to_json(value)
end

---@param text string
---@return any
function mbt.json.decode(text)
  return mbt.parse_json(text)
end

---@param entries? table
---@return table
function mbt.json.object(entries)
  return setmetatable(entries or {}, native.object_metatable)
end

-- HTTP

local OPTIONS = {}
for name in ("files form headers json query redirects text timeout"):gmatch("%a+") do
  OPTIONS[name] = true
end

---@param method string
---@param address string
---@param options? table
---@return table
function mbt.http.request(method, address, options)
  options = options or {}
  for name in pairs(options) do
    if not OPTIONS[name] then
      error(("a request has no option `%s`; a body goes in `json`, `form` or `text`"):format(name), 0)
    end
  end
  if type(address) == "string" and not address:find("^%a[%w+.-]*:") then
    local known, read_page = pcall(native.index_module, mbt, "url")
    address = known and native.resolve(address, read_page()) or address
  end
  local reply, reason = native.send(method, address, options, options.timeout or 10000)
  return reply or error(reason, 0)
end

for _, method in ipairs({ "get", "head", "options", "post", "put", "patch", "delete" }) do
  ---@param address string
  ---@param options? table
  ---@return table
  mbt.http[method] = function(address, options)
    return mbt.http.request(method:upper(), address, options)
  end
end

-- Standard output holds the results, and they would be lost if a script could end the process.

if not native.sandboxed then
  ---@param ... any
  function _G.print(...)
    local parts = table.pack(...)
    for i = 1, parts.n do
      parts[i] = tostring(parts[i])
    end
    mbt.log(table.concat(parts, "\t"))
  end

  function _G.os.exit()
    error("`os.exit` would end the whole run; raise an error to fail the test", 0)
  end
end
