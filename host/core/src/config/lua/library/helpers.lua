-- What the library cannot do from Rust: apply Lua's operators, and catch errors.

---@type fun(): boolean, fun(caught: any): any
local has_expired, unwrap_error = ...

local helpers = {}

-- Called from here, a C function puts a line of this file in front of its own errors. That tells
-- them apart from the errors of a config's metamethods.
---@param original function
---@return any ...
function helpers.forward(original, ...)
  return original(...)
end

---@param list table
---@return any
function helpers.length(list)
  return #list
end

---@param list table
---@param key any
---@return any
function helpers.get(list, key)
  return list[key]
end

---@param list table
---@param key any
---@param value any
function helpers.set(list, key, value)
  list[key] = value
end

---@param a any
---@param b any
---@return boolean
function helpers.less(a, b)
  return a < b
end

---@param succeeded boolean
---@return boolean, any ...
local function unwrap_failure(succeeded, ...)
  if succeeded then return true, ... end
  return false, unwrap_error(...)
end

---@return boolean, any ...
function helpers.pcall(...)
  return unwrap_failure(pcall(...))
end

---@param body function
---@param handler fun(caught: any): any
---@return boolean, any ...
function helpers.xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    error("bad argument #2 to 'xpcall' (function expected, got " .. type(handler) .. ")", 2)
  end
  ---@param caught any
  ---@return any
  local function handle(caught)
    -- The handler of an error from the hook runs with the hook off, so nothing could stop it.
    if has_expired() then return caught end
    return handler(unwrap_error(caught))
  end
  return xpcall(body, handle, ...)
end

return helpers
