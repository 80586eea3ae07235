-- The globals that a config gets. A hook stops Lua code that runs too long, but it cannot stop a
-- library function, so each one that could run long is refused before it starts.

---@type fun(): boolean, fun(line: string), number, integer
local time_is_up, write_line, most_steps, most_items = ...

local error, pcall, select, tonumber, tostring, type = error, pcall, select, tonumber, tostring, type
local concat, sort, max = table.concat, table.sort, math.max
local find, gmatch, sub = string.find, string.gmatch, string.sub

---@param value any
---@return integer
local function length(value)
  return (type(value) == "string" or type(value) == "table") and #value or 1
end

---@param library table
---@param name string
---@param too_costly fun(...): boolean
local function guard(library, name, too_costly)
  local original = library[name]
  library[name] = function(...)
    if too_costly(...) then
      error("this call of `" .. name .. "` could take too long: give it less to do", 2)
    end
    return original(...)
  end
end

-- The longest stretch of the text that one item of a pattern matches.
---@param text string
---@param item string
---@return integer
local function longest_run(text, item)
  local longest = 0
  for first, after in gmatch(text, "()" .. item .. "+()") do longest = max(longest, after - first) end
  return longest
end

-- The worst case of a match: at every start, each repeat but a final one may try every length.
---@param subject any
---@param pattern any
---@param plain boolean?
---@return number
local function steps(subject, pattern, plain)
  local text, source = tostring(subject), tostring(pattern)
  local size = #text + 1.0
  local scan = size * (#source + 1)
  if plain or scan > most_steps then return scan end
  local anchored = sub(source, 1, 1) == "^"
  local total, at, item = anchored and #source + 1.0 or scan, anchored and 2 or 1, nil
  while at <= #source and total <= most_steps do
    local first, symbol = at, sub(source, at, at)
    if item and find("*+-?", symbol, 1, true) then
      if find(source, "[^)]", at + 1) then total = total * (symbol == "?" and 2 or longest_run(text, item) + 1) end
      item = nil
    elseif symbol == "%" then
      at = at + (sub(source, at + 1, at + 1) == "b" and 3 or 1)
      item = find(sub(source, first + 1, first + 1), "[^bf1-9]") and sub(source, first, at) or nil
      if find(sub(source, first + 1, first + 1), "[b1-9]") then total = total * size end
    elseif symbol == "[" then
      at = at + (sub(source, at + 1, at + 1) == "^" and 2 or 1)
      repeat at = at + (sub(source, at, at) == "%" and 2 or 1) until at > #source or sub(source, at, at) == "]"
      item = sub(source, first, at)
    else
      item = find(symbol, "[^()]") and (find(symbol, "[%w.]") and symbol or "%" .. symbol) or nil
    end
    at = at + 1
  end
  return total
end

guard(string, "find", function(text, pattern, _, plain) return steps(text, pattern, plain) > most_steps end)
guard(string, "match", function(text, pattern) return steps(text, pattern) > most_steps end)
-- For `gmatch` a caret is no anchor.
guard(string, "gmatch", function(text, pattern) return steps(text, "()" .. tostring(pattern)) > most_steps end)
guard(string, "gsub", function(text, pattern, with)
  return steps(text, pattern) + length(text) * (type(with) == "string" and #with or 50) > most_steps
end)
guard(string, "rep", function(_, count) return (tonumber(count) or 0) > most_items end)
guard(table, "move", function(_, first, last) return (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0) > most_items end)
-- A few well-placed keys give a table a length of billions.
guard(table, "insert", function(list) return length(list) > most_items end)
guard(table, "remove", function(list) return length(list) > most_items end)

-- Comparing in Lua lets the hook in.
---@param list table
---@param before (fun(a: any, b: any): boolean)?
function table.sort(list, before)
  return sort(list, function(a, b)
    if before then return before(a, b) end
    return a < b
  end)
end

-- Strings reach the real `string` through their metatable, so it is changed in place.
string.dump, string.pack, string.packsize, string.unpack = nil, nil, nil, nil
math.randomseed(0)

local function pass_on(...)
  if time_is_up() then error("out of time", 0) end
  return ...
end

---@param library table
---@return table
local function copy(library)
  local twin = {}
  for name, member in pairs(library) do twin[name] = member end
  return twin
end

return {
  assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, select = select,
  tonumber = tonumber, tostring = tostring, type = type,
  -- Copies, so that a config cannot change what the guards call.
  math = copy(math), string = copy(string), table = copy(table), utf8 = copy(utf8),
  pcall = function(...) return pass_on(pcall(...)) end,
  print = function(...)
    local words = { ... }
    for index = 1, select("#", ...) do words[index] = tostring(words[index]) end
    write_line(concat(words, "\t"))
  end,
}
