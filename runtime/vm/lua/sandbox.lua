-- Takes from a sandbox whatever could make two calls with equal arguments differ: files, the clock,
-- random numbers, and the order and addresses that come from where things lie in memory.
local native = ...
local refuse = native.refuse
local raw_format, raw_next, raw_sort, raw_tostring = string.format, next, table.sort, tostring
native.sandboxed = true

---Stands in for a function or a library. Naming it does no harm, so a file may do that for the sake
---of its keywords; calling it is refused.
---@param name string
---@return table
local function refused(name)
  return setmetatable({}, {
    __call = function()
      refuse(name)
    end,
    __index = function(_, key)
      return refused(name .. "." .. raw_tostring(key))
    end,
  })
end

for _, name in ipairs({ "collectgarbage", "debug", "dofile", "io", "load", "loadfile", "os" }) do
  _G[name] = refused(name)
end
_G.math.random = refused("math.random")
_G.math.randomseed = refused("math.randomseed")
_G.string.dump = refused("string.dump")
for _, name in ipairs({ "now", "send", "with", "with_timeout" }) do
  native[name] = refused(({ now = "mbt.eventually", send = "mbt.http" })[name] or "mbt." .. name)
end

function _G.print() end
_G.warn = print

-- Modules: Lua's pure libraries, and the files that lie beside the script's own.

_G.package = { loaded = {}, searchers = {}, path = "", cpath = "" }
for name in ("coroutine debug io math os string table utf8"):gmatch("%w+") do
  package.loaded[name] = _G[name]
end

---@param name string
---@return any
function _G.require(name)
  if package.loaded[name] == nil then
    package.loaded[name] = (native.find_module(name) or refused(raw_format("require %q", name)))()
  end
  return package.loaded[name]
end

-- Addresses

local HAS_ADDRESS = { ["function"] = true, table = true, thread = true, userdata = true }

---@param value any
---@return string
function _G.tostring(value)
  local text = raw_tostring(value)
  if not HAS_ADDRESS[type(value)] then
    return text
  end
  return (text:gsub(": 0x%x+$", ""))
end

---@param format string
---@param ... any
---@return string
function _G.string.format(format, ...)
  if raw_tostring(format):gsub("%%%%", ""):find("%%[-%d]*p") then
    refuse("%p")
  end
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = HAS_ADDRESS[type(values[i])] and tostring(values[i]) or values[i]
  end
  return raw_format(format, table.unpack(values, 1, values.n))
end

-- Order

---Numbers, then strings, and then the rest: tables and functions in the order of their making, as
---the sandbox never uses an address twice.
---@param a any
---@param b any
---@return boolean
local function key_precedes(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then
    return kind == "number" or (other ~= "number" and (kind == "string" or (other ~= "string" and kind < other)))
  elseif kind == "number" or kind == "string" then
    return a < b
  elseif kind == "boolean" then
    return b and not a
  end
  return raw_format("%20p", a) < raw_format("%20p", b)
end

---@param entries table
---@param after? any
---@return any key
---@return any value
function _G.next(entries, after)
  local least
  for key in raw_next, entries do
    if (after == nil or key_precedes(after, key)) and (least == nil or key_precedes(key, least)) then
      least = key
    end
  end
  if least == nil then
    return nil
  end
  return least, rawget(entries, least)
end

local raw_pairs = pairs

---@param entries table
---@return function
---@return any
---@return any
function _G.pairs(entries)
  local own, state, first = raw_pairs(entries)
  if own ~= raw_next then
    return own, state, first
  end
  local keys, place = {}, 0
  for key in raw_next, entries do
    keys[#keys + 1] = key
  end
  raw_sort(keys, key_precedes)
  return function()
    repeat
      place = place + 1
    until keys[place] == nil or rawget(entries, keys[place]) ~= nil
    return keys[place], rawget(entries, keys[place])
  end, entries, nil
end

---Lua's own sort picks pivots by the clock, so ties must not be left to it.
---@param list any[]
---@param precedes? fun(a: any, b: any): boolean
function _G.table.sort(list, precedes)
  precedes = precedes or function(a, b)
    return a < b
  end
  local count = #list
  local from, to, width = table.move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for place = start, stop - 1 do
        if left < middle and (right == stop or not precedes(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end
