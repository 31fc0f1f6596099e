local mbt = require("mbt")
local prices = require("lib.prices")

local routines = { price = prices.of }

function routines.order(item, count)
  mbt.post({ "/orders", { item = item, count = count }, headers = { ["X-From"] = "Lua" } })
  local sent = mbt.response().json
  assert(sent.headers["x-from"] == "Lua" and sent.headers["x-key"] == "k")
  print("ordered", count)
  return mbt.json.decode(sent.body)
end

function routines.finished()
  local address = mbt.response().url:gsub("orders$", "job")
  return mbt.eventually(function()
    return mbt.http.get(address).json.done
  end)
end

function routines.own_requests()
  mbt.get("/a")
  local address = mbt.response().url
  local sent = mbt.http.put(address, { json = { list = {}, object = mbt.json.object() }, query = { n = 1 } }).json
  assert(sent.url == "/v1/a?n=1" and sent.body == '{"list":[],"object":{}}' and not sent.headers.cookie)
  mbt.http.post((address:gsub("a$", "login")))
  sent = mbt.http.post(address, { files = { code = "lib/prices.lua" } }).json
  assert(sent.headers.cookie and sent.parts[1][2] == "prices.lua")
  assert(mbt.http.get((address:gsub("a$", "status?code=500"))).status == 500)
  assert(not pcall(mbt.http.get, address, { headers = { A = "1\n2" } }))
  assert(not pcall(mbt.http.get, (address:gsub("a$", "never")), { timeout = 20 }))
end

function routines.counts_add_up(context)
  assert(context.model == "Shop" and context.from == "Open" and context.state == "Open" and context.event == "add")
  assert(context.args.count == context.args[1] and context.vars.note == "x")
  mbt.get("/an-oracle-may-act")
  return context.vars.total == context.before.total + context.args.count
end

return routines
