-- The oracle `no_broken_links` of the module `web`.
local mbt = require("mbt")

---The status of each address that has been asked about, or 0 if it gave none.
---@type table<string, integer>
local statuses = {}

---HEAD changes nothing on the server, even where the link says "Delete" or "Log out".
---@param address string
---@return integer
local function status_of(address)
  if not statuses[address] then
    local answered, reply = pcall(mbt.http.head, address, { redirects = false })
    statuses[address] = answered and reply.status or 0
  end
  return statuses[address]
end

---501 says only that the server has no HEAD.
---@param status integer
---@return boolean
local function is_broken(status)
  return status == 404 or status == 410 or (status >= 500 and status ~= 501)
end

---@return boolean
---@return string?
local function no_broken_links()
  local page = mbt.url():match("^[^#]*")
  local origin = page:match("^https?://[^/]+/")
  local broken, seen = {}, { [page] = true }
  for _, link in ipairs(mbt.links()) do
    local address = link:match("^[^#]*")
    if origin and address:sub(1, #origin) == origin and not seen[address] then
      seen[address] = true
      local status = status_of(address)
      if is_broken(status) then
        broken[#broken + 1] = ("%s answers %d"):format(address:sub(#origin), status)
        statuses[address] = nil -- it may be there in the next test
      end
    end
  end
  return #broken == 0, "the page has a broken link: " .. table.concat(broken, "\nand another: ")
end

return { no_broken_links = no_broken_links }
