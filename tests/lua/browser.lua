local mbt = require("mbt")

local function uses_widgets()
  local name = mbt.field("Name")
  mbt.type(name, "Ada")
  assert(name.value == "Ada" and name.focused and not mbt.text("absent").visible)
  local items = mbt.css("ul"):find(mbt.css("li"))
  assert(table.concat(items.texts, "+") == "tea+jam" and items:nth(1).text == "jam")
  assert(tostring(items) == 'css("ul").find(css("li"))' and name == mbt.field("Name"))
  assert(mbt.http.get("index.html").text:find("<h1>Sound"))
  assert(mbt.with("api", function()
    mbt.get("/status?code=418")
    return mbt.response().status
  end) == 418)
  local clicked, reason = pcall(mbt.with_timeout, 10, mbt.click, mbt.button("Absent"))
  assert(not clicked and reason:find("cannot click"), reason)
end

return { uses_widgets = uses_widgets }
