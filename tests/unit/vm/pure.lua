-- The functions of sandbox_test.c.
local mbt = require("mbt")
local clock = os.clock
local calls = 0
local save = mbt.button("Save")

local cases = {}

function cases.remembers()
  calls = calls + 1
  rawset(string, "calls", (rawget(string, "calls") or 0) + 1)
  return calls + rawget(string, "calls")
end

function cases.order()
  local entries, keys = { pear = 1, [2] = 1, apple = 1, [true] = 1, [1.5] = 1, fig = 1 }, {}
  for key in pairs(entries) do
    keys[#keys + 1] = tostring(key)
  end
  return table.concat(keys, " ") .. " " .. next(entries, "apple")
end

function cases.stable_sort()
  local items = {}
  for i = 1, 501 do
    items[i] = i
  end
  table.sort(items, function(a, b)
    return a % 2 < b % 2
  end)
  return { items[1], items[250], items[251], items[501] }
end

function cases.addresses()
  return ("%s %s %5.1f%%p"):format(tostring({}), print, 1)
end

function cases.widget()
  return tostring(save:nth(-1):find(mbt.role("cell"))) .. tostring(save == mbt.button("Save"))
end

function cases.json()
  return mbt.json.encode({ mbt.json.decode('{"a":{},"b":[],"c":null}'), mbt.json.object(), mbt.upper("é") })
end

function cases.clock()
  return clock()
end

function cases.random()
  return math.random()
end

function cases.file()
  return io.stdout:write("x")
end

function cases.bytecode()
  return load("\27Lua")
end

function cases.step()
  mbt.click(save)
end

function cases.read()
  return save.text
end

function cases.request()
  return mbt.http.get("http://127.0.0.1:1/")
end

function cases.misspelt()
  return mbt.buton("x")
end

function cases.wrong_argument()
  return mbt.button(5)
end

function cases.dot()
  return save.nth(1)
end

function cases.pcall_loop()
  while true do
    pcall(function()
      while true do
        calls = calls + 1
      end
    end)
  end
end

function cases.coroutine_loop()
  return coroutine.resume(coroutine.create(cases.pcall_loop))
end

function cases.finalizer()
  setmetatable({}, { __gc = cases.pcall_loop })
  return #("x"):rep(10000000)
end

function cases.memory()
  return pcall(string.rep, "x", 1 << 30)
end

function cases.backtracking()
  return pcall(string.find, ("a"):rep(100), ("a*"):rep(20) .. "b")
end

function cases.recursion()
  return (string.gsub("a", ".", cases.recursion))
end

function cases.cycle()
  local list = {}
  list[1] = list
  return list
end

function cases.not_a_number()
  return 0 / 0
end

function cases.closure()
  return cases.closure
end

function cases.refusal()
  return nil, "no such thing"
end

local function same(value)
  return value
end

return {
  case = function(name)
    return cases[name:match("[%a_]+")]()
  end,
  user = same,
  numbered = same,
  small = same,
  half = function(number)
    return number / 2
  end,
}
