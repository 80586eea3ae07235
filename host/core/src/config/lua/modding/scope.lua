-- The globals of one mod while it runs beside the rest of the config. No other file can take the
-- API or a standard function from it, or change one of its variables.

---@class Scope
---@field shared table The config's globals.
---@field offered table The API and the standard globals, but for the names of settings.
---@field api table
---@field is_known fun(name: any): boolean Whether it is a setting or a group.
---@field may_replace fun(name: any): boolean Whether the other files may get this one's global.
local scope = ...

local shared = scope.shared
local own = setmetatable({}, { __index = setmetatable(scope.offered, { __index = shared }) })
---@type table<any, boolean>
local is_shared = {}

---@param value any
---@return string?
local function name_in_api(value)
  for name, member in next, scope.api do
    if rawequal(member, value) then return name end
  end
end

---@param name any
---@param value any
local function write(_, name, value)
  if scope.is_known(name) then
    -- In `wrap = on`, the word is a slip for `true`. It is as undefined as in any other config.
    local slip = name_in_api(value)
    if slip then value = shared[slip] end
    shared[name] = value
    return
  end
  own[name] = value
  is_shared[name] = is_shared[name] or scope.may_replace(name)
  if is_shared[name] then shared[name] = value end
end

return setmetatable({}, { __index = own, __newindex = write, __metatable = false })
