-- The metatable of a record that a config has just assigned. It gives each field by its name, also
-- one that was written by its position or left to its default.

---@type table<string, integer>, table<string, any>
local positions, defaults = ...

local next, rawget, type = next, rawget, type

---@param original table
---@return table
local function copy(original)
  local result = {}
  for key, value in next, original do
    result[key] = type(value) == "table" and copy(value) or value
  end
  return result
end

---@param record table
---@param name any
---@return any
local function read_field(record, name)
  local position = positions[name]
  if not position then return nil end
  local value = rawget(record, position)
  if value ~= nil then return value end
  value = defaults[name]
  if type(value) ~= "table" then return value end
  -- The config may go on to fill it.
  record[name] = copy(value)
  return record[name]
end

return { __index = read_field, __metatable = false }
