-- `_G`, `keys` and `host` are empty tables, so that the host sees every write to them. The
-- functions that bypass metatables are wrapped here, so that a config cannot tell.

---@class Group
---@field values table What reading the proxy gives.
---@field is_known fun(name: any): boolean Whether it is a setting, an action or a group.
---@field read fun(name: any): any For a name that `values` lacks.
---@field write fun(name: any, value: any)
---@field metatable table? The one that the config has given it.

---@type table
local library = ...

local error, type, set_real_metatable = error, type, setmetatable
local getmetatable, setmetatable, next = library.getmetatable, library.setmetatable, library.next
local rawget, rawset = rawget, library.rawset

---@type table<table, Group>
local groups = {}

---@param group Group
---@param event string
---@return any
local function metamethod(group, event)
  return group.metatable and rawget(group.metatable, event)
end

---@param subject any
---@return any key
---@return any value
function library.next(subject, ...)
  local group = groups[subject]
  return next(group and group.values or subject, ...)
end

---@param subject any
---@return any
function library.rawget(subject, ...)
  local group = groups[subject]
  if not group then return rawget(subject, ...) end
  if group.is_known(...) then return group.values[...] end
  return rawget(group.values, ...)
end

---@param subject any
---@return table
function library.rawset(subject, ...)
  local group = groups[subject]
  if not group then return rawset(subject, ...) end
  group.write(...)
  return subject
end

---@return any
function library.getmetatable(...)
  local group = groups[...]
  if not group then return getmetatable(...) end
  return metamethod(group, "__metatable") or group.metatable
end

---@param subject any
---@return table
function library.setmetatable(subject, ...)
  local group = groups[subject]
  if not group then return setmetatable(subject, ...) end
  if metamethod(group, "__metatable") then error("cannot change a protected metatable", 2) end
  -- This checks the argument.
  setmetatable({}, ...)
  group.metatable = ...
  return subject
end

local proxy_next = library.next

-- The config's own `__index` and `__newindex` are for the names that the host does not know.
---@param group Group
---@return table proxy
local function new_proxy(group)
  local proxy = {}
  groups[proxy] = group

  ---@param name any
  ---@return any
  local function read_missing(_, name)
    local index = metamethod(group, "__index")
    if index and not group.is_known(name) then
      if type(index) == "function" then return index(proxy, name) end
      local inherited = index[name]
      if inherited ~= nil then return inherited end
    end
    return group.read(name)
  end

  ---@param name any
  ---@param value any
  local function write(_, name, value)
    local newindex = metamethod(group, "__newindex")
    if not newindex or group.is_known(name) or rawget(group.values, name) ~= nil then
      group.write(name, value)
    elseif type(newindex) == "function" then
      newindex(proxy, name, value)
    else
      newindex[name] = value
    end
  end

  ---@return function, table
  local function pairs()
    return proxy_next, proxy
  end

  -- `next` relies on seeing each new key of a table that is not protected, and the host adds some.
  set_real_metatable(group.values, { __index = read_missing, __metatable = false })
  return set_real_metatable(proxy, { __index = group.values, __newindex = write, __pairs = pairs })
end

return new_proxy
