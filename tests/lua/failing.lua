local mbt = require("mbt")

local function helper(order)
  return order.item.name
end

local function blames_its_caller()
  error("not like that", 2)
end

return {
  crashes = function()
    local name = helper({})
    return name
  end,
  blames = function()
    blames_its_caller()
  end,
  calls_back = function()
    mbt.with("api", function()
      mbt.must_be(200)
    end)
  end,
  acts = function()
    mbt.post("/a")
  end,
  exits = function()
    os.exit(0)
  end,
  misnames = function()
    mbt.get({ "/a", header = {} })
  end,
  repeats = function()
    mbt.get({ "/a", address = "/b" })
  end,
  gives_text = function()
    return "many"
  end,
  waits = function()
    mbt.eventually(function()
      return false, "the job is still running"
    end, 30)
  end,
  never_twice = function(context)
    return context.vars.count < 2, "`" .. context.event .. "` made it " .. context.vars.count
  end,
}
