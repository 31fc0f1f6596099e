---@meta mbt
---@diagnostic disable: redundant-parameter

---@class mbt
local mbt = { http = {}, json = {} }

---What an oracle is told.
---@class mbt.Context
---@field model string
---@field state string The leaf state that the event led to.
---@field from string The one that it left.
---@field event string
---@field args table<string|integer, any> The event's arguments, by name and by position.
---@field vars table<string, any> The model's variables and memos.
---@field before table<string, any> The same, before the event.

---@class mbt.http.Options
---@field query? table<string, any>
---@field headers? table<string, string>
---@field json? any
---@field form? table<string, any>
---@field files? table<string, string>
---@field text? string
---@field redirects? boolean Whether to follow them; true unless set.
---@field timeout? integer In milliseconds; 10000 unless set.

---@class mbt.http.Reply
---@field status integer
---@field text string
---@field json any `mbt.json.null` if the body is not JSON.
---@field headers table<string, string> By their names in small letters.
---@field url string
---@field time integer In milliseconds.

---@alias mbt.http.Method fun(address: string, options?: mbt.http.Options): mbt.http.Reply

---Sends a request. A reply of any status is returned; no reply is an error.
---@type fun(method: string, address: string, options?: mbt.http.Options): mbt.http.Reply
mbt.http.request = nil
mbt.http.get = nil ---@type mbt.http.Method
mbt.http.head = nil ---@type mbt.http.Method
mbt.http.options = nil ---@type mbt.http.Method
mbt.http.post = nil ---@type mbt.http.Method
mbt.http.put = nil ---@type mbt.http.Method
mbt.http.patch = nil ---@type mbt.http.Method
mbt.http.delete = nil ---@type mbt.http.Method

---JSON's null inside a table.
---@type lightuserdata
mbt.json.null = nil
mbt.json.encode = nil ---@type fun(value: any): string
mbt.json.decode = nil ---@type fun(text: string): any

---Marks a table as an object, so that it is `{}` and not `[]` when it is empty.
---@type fun(entries?: table): table
mbt.json.object = nil

---Sends the steps and reads of `body` to another app.
---@type fun(app: string, body: fun(): ...): ...
mbt.with = nil

---Lets the steps and reads of `body` wait this many milliseconds.
---@type fun(timeout: integer, body: fun(): ...): ...
mbt.with_timeout = nil

---Calls `attempt` until it returns a true value, for 5000 milliseconds unless `timeout` is given.
---@type fun(attempt: (fun(): any, string?), timeout?: integer): any
mbt.eventually = nil

return mbt
