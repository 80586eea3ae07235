-- `next`, in a fixed order. It is in Lua so that the collector owns what it caches.
--
-- A traversal starts by sorting the table's keys, and `next(t)` starts one. To spare a table that
-- is started on again and again from being sorted each time, it is watched: it gets a stand-in
-- metatable whose `__newindex` notes new keys. `getmetatable`, `setmetatable` and `rawset` end the
-- watch first, so that a config does not see it.

---@class Order
---@field keys any[] The keys from last to first, without those from 1 to n, which come first.
---@field top integer The position of the first key. Past `keys`, a key is `base - position`.
---@field base integer
---@field is_plain boolean Reading the table, and comparing its keys, runs no metamethod.
---@field key any The key that `next` last gave.
---@field position integer That key's position.
---@field stand_in table? The metatable while the table is watched.
---@field metatable table? The table's own metatable meanwhile.
---@field added any[]? The keys that are new since the last start, while the table is watched.
---@field trail table? Keeps the table's entry in `trails` alive.
---@field room integer? How many more keys may be merged in, before cleared ones are swept out.

---@class Sorting
---@field orders table<table, Order> Weak in both keys and values.
---@field starts table<table, integer> How often each table was started on since it was last watched.
---@field starts_before_watch integer
---@field sort fun(subject: any): any[], integer, boolean, boolean
---@field merge fun(subject: table, order: Order)
---@field position_after fun(order: Order, key: any): integer
---@field metatable_of fun(subject: table): table?
---@field attach fun(subject: table, metatable: table?)
local sorting = ...

local orders = sorting.orders
local starts = sorting.starts
local rawequal = rawequal
local rawget = rawget
local unordered_next = next

local MOST_ADDED <const> = 32
local MANY_KEYS <const> = 64
local MOST_KEYS_IN_TRAIL <const> = 16384
-- NaN, which is no key and differs from itself.
local END <const> = 0 / 0

-- The trail of a watched table with no metatable gives, for each key, what `next` answered before.
-- The first key is under the trail itself. It lasts until a key is added.
---@type table<table, table>
local trails = setmetatable({}, { __mode = "kv" })

-- Keeps the collector from taking the order of a long traversal while it lasts.
---@type Order?
local in_use

---@param subject table
---@param order Order
local function unwatch(subject, order)
  trails[subject] = nil
  order.added = nil
  starts[subject] = nil
  sorting.attach(subject, order.metatable)
  order.stand_in = nil
end

---@param metatable table
---@return boolean
local function can_be_copied(metatable)
  return rawget(metatable, "__newindex") == nil and rawget(metatable, "__metatable") == nil
end

---@param subject table
---@param order Order
local function watch(subject, order)
  local metatable = sorting.metatable_of(subject)
  local stand_in = {}
  if metatable then
    -- A copy does not follow later changes to the metatable, so it is made only where it must be.
    if order.top < MANY_KEYS or not can_be_copied(metatable) then return end
    for name, method in unordered_next, metatable do stand_in[name] = method end
  end
  ---@param watched table
  ---@param key any
  ---@param value any
  function stand_in.__newindex(watched, key, value)
    if key == nil then error("table index is nil", 2) end
    if key ~= key then error("table index is NaN", 2) end
    trails[watched] = nil
    local added = order.added
    if added and #added < MOST_ADDED then
      added[#added + 1] = key
    else
      unwatch(watched, order)
    end
    rawset(watched, key, value)
  end
  order.metatable = metatable
  order.stand_in = stand_in
  order.room = order.top + MOST_ADDED
  sorting.attach(subject, stand_in)
  order.added = {}
end

-- Sorts the keys anew.
---@param subject any
---@param old Order?
---@return Order
local function renew(subject, old)
  if old and old.stand_in then unwatch(subject, old) end
  local keys, top, is_plain, is_weak = sorting.sort(subject)
  local order = { keys = keys, top = top, base = top + 1, is_plain = is_plain, key = nil, position = 0 }
  orders[subject] = order
  -- Nothing may keep the keys of a weak table alive.
  if is_weak then return order end
  if #keys >= MANY_KEYS then in_use = order end
  local count = (starts[subject] or 0) + 1
  starts[subject] = count
  if count >= sorting.starts_before_watch then watch(subject, order) end
  return order
end

-- An order that has all of the table's keys.
---@param subject any
---@param order Order?
---@return Order
local function up_to_date(subject, order)
  local added = order and order.added
  if not (order and added) then return renew(subject, order) end
  if #added == 0 then
    if not trails[subject] and not order.metatable and order.top <= MOST_KEYS_IN_TRAIL then
      order.trail = {}
      trails[subject] = order.trail
    end
    return order
  end
  order.room = order.room - #added
  if order.room < 0 or order.top ~= #order.keys then return renew(subject, order) end
  sorting.merge(subject, order)
  order.added = {}
  return order
end

---@param subject table
---@param previous any
---@return any key
---@return any value
local function walk(subject, previous)
  local order = orders[subject]
  local position
  if previous == nil then
    order = up_to_date(subject, order)
    position = order.top
  elseif order and (order.is_plain and previous == order.key or rawequal(previous, order.key)) then
    position = order.position - 1
  else
    order = order or renew(subject)
    position = sorting.position_after(order, previous)
  end
  local keys = order.keys
  while position > 0 do
    local key = keys[position]
    if key == nil then key = order.base - position end
    local value
    if order.is_plain then value = subject[key] else value = rawget(subject, key) end
    if value ~= nil then
      order.key = key
      order.position = position
      return key, value
    end
    if previous == nil then
      -- The first key was cleared. Dropping it keeps the draining of a table linear.
      order.top = position - 1
      keys[position] = nil
    end
    position = position - 1
  end
  if order == in_use then in_use = nil end
  if order.metatable and order.stand_in then unwatch(subject, order) end
  return nil
end

---@param subject table
---@param previous any
---@return any key
---@return any value
local function next(subject, previous)
  local trail = trails[subject]
  if not trail then
    -- A tail call would lose the name that an error gives this function.
    local key, value = walk(subject, previous)
    if key == nil then return nil end
    return key, value
  end
  local key = trail[previous]
  local value = subject[key]
  if value ~= nil then return key, value end
  if key ~= key then return nil end
  if previous == nil then
    key = trail[trail]
    value = subject[key]
    if value ~= nil then return key, value end
  end
  key, value = walk(subject, previous)
  if previous == nil then previous = trail end
  if key == nil then
    trail[previous] = END
    return nil
  end
  trail[previous] = key
  return key, value
end

return next, unwatch
