-- The functions of a mod's library that have state. They keep it in upvalues, where a snapshot
-- finds it.

---@class Support
---@field seed integer
---@field sorted_keys fun(subject: table): any[]
---@field next_match fun(subject: string, pattern: string, start: integer?, previous_end: integer?): integer?, any
---@field metafield fun(subject: any, name: string): any
local support = ...

local error, rawget, select, type = error, rawget, select, type
local original_tostring, format, to_integer = tostring, string.format, math.tointeger
local is_below = math.ult

local functions = {}

---@param position integer
---@param name string
---@param problem string
local function bad_argument(position, name, problem)
  error(format("bad argument #%d to '%s' (%s)", position, name, problem), 3)
end

---@param subject table
---@return function, any, any
function functions.pairs(subject)
  local method = support.metafield(subject, "__pairs")
  if method then
    local step, state, first = method(subject)
    return step, state, first
  end
  local keys = support.sorted_keys(subject)
  local position = 0
  ---@return any key
  ---@return any value
  local function step()
    while position < #keys do
      position = position + 1
      local key = keys[position]
      local value = rawget(subject, key)
      if value ~= nil then return key, value end
    end
    return nil
  end
  return step, subject, nil
end

-- Tables and functions are numbered as they are met, in place of their addresses.
---@type table<any, integer>
local serial_numbers = setmetatable({}, { __mode = "k" })
local last_serial_number = 0

---@return string
function functions.tostring(...)
  if select("#", ...) == 0 then bad_argument(1, "tostring", "value expected") end
  local value = ...
  local kind = type(value)
  -- The sign of NaN depends on the processor.
  if value ~= value then return "nan" end
  local has_address = kind == "table" or kind == "function" or kind == "userdata"
  if not has_address or support.metafield(value, "__tostring") ~= nil then
    return original_tostring(value)
  end
  if not serial_numbers[value] then
    last_serial_number = last_serial_number + 1
    serial_numbers[value] = last_serial_number
  end
  local name = support.metafield(value, "__name")
  if type(name) ~= "string" then name = kind end
  return name .. format(": 0x%08x", serial_numbers[value])
end

local random_state = support.seed

-- SplitMix64.
---@return integer
local function random_bits()
  random_state = random_state + 0x9E3779B97F4A7C15
  local bits = random_state
  bits = (bits ~ (bits >> 30)) * 0xBF58476D1CE4E5B9
  bits = (bits ~ (bits >> 27)) * 0x94D049BB133111EB
  return bits ~ (bits >> 31)
end

-- From 0 to `most`, which counts as unsigned. Draws above it are thrown away, so that none is favoured.
---@param most integer
---@return integer
local function random_up_to(most)
  local mask = most
  for doubling = 0, 5 do mask = mask | (mask >> (1 << doubling)) end
  local number = random_bits() & mask
  while is_below(most, number) do number = random_bits() & mask end
  return number
end

---@param value any
---@return string
local function why_no_integer(value)
  if tonumber(value) then return "number has no integer representation" end
  return "number expected, got " .. type(value)
end

---@return number
function functions.random(...)
  local count = select("#", ...)
  if count == 0 then return (random_bits() >> 11) * 0x1p-53 end
  if count > 2 then error("wrong number of arguments", 2) end
  local first, last = ...
  if count == 1 then first, last = 1, first end
  local low, high = to_integer(tonumber(first) or 0.5), to_integer(tonumber(last) or 0.5)
  if not low then bad_argument(1, "random", why_no_integer(first)) end
  if not high then bad_argument(count, "random", why_no_integer(last)) end
  if count == 1 and high == 0 then return random_bits() end
  if low > high then bad_argument(count, "random", "interval is empty") end
  return low + random_up_to(high - low)
end

-- Without an argument, Lua's own takes a seed from the clock. This one then goes on as it was.
---@param seed number?
function functions.randomseed(seed)
  if seed == nil then return end
  local number = tonumber(seed)
  if not number then bad_argument(1, "randomseed", why_no_integer(seed)) end
  ---@cast number -?
  random_state = to_integer(number) or string.unpack("<i8", string.pack("<d", number))
end

---@param subject string
---@param pattern string
---@param start integer?
---@return fun(): any
function functions.gmatch(subject, pattern, start)
  for position, text in ipairs { subject or false, pattern or false } do
    if type(text) ~= "string" and type(text) ~= "number" then
      bad_argument(position, "gmatch", "string expected")
    end
  end
  ---@type integer?
  local previous_end
  ---@param match_end integer?
  ---@return any ...
  local function advance(match_end, ...)
    previous_end = match_end or previous_end
    return ...
  end
  return function()
    return advance(support.next_match(subject, pattern, start, previous_end))
  end
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

-- Merges two neighbouring runs of `from`, each of up to `width` items, into the same place in `to`.
---@param from any[]
---@param to any[]
---@param start integer
---@param width integer
---@param count integer
---@param comes_before fun(a: any, b: any): any
local function merge(from, to, start, width, count, comes_before)
  local middle, stop = start + width, start + 2 * width
  if middle > count then middle = count + 1 end
  if stop > count then stop = count + 1 end
  local left, right = start, middle
  for place = start, stop - 1 do
    if left == middle or (right < stop and comes_before(from[right], from[left])) then
      to[place] = from[right]
      right = right + 1
    else
      to[place] = from[left]
      left = left + 1
    end
  end
end

-- A merge sort, so that equal items keep their order. Lua's own takes its pivots from the clock.
---@param list any[]
---@param comes_before (fun(a: any, b: any): any)?
function functions.sort(list, comes_before)
  if type(list) ~= "table" then bad_argument(1, "sort", "table expected, got " .. type(list)) end
  if comes_before ~= nil and type(comes_before) ~= "function" then
    bad_argument(2, "sort", "function expected, got " .. type(comes_before))
  end
  local count = #list
  local from, to = {}, {}
  for place = 1, count do from[place] = list[place] end
  local width = 1
  while width < count do
    for start = 1, count, 2 * width do merge(from, to, start, width, count, comes_before or less) end
    from, to = to, from
    width = 2 * width
  end
  for place = 1, count do list[place] = from[place] end
end

return functions
