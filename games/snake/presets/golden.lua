-- Every third meal brings golden food, for a short while. Keep away from the purple poison.

local meals = 0
---@type snake.Timer?
local gold_timer = nil

local function move_poison()
  game.remove_food { kind = "poison" }
  game.add_food { kind = "poison", points = -3, growth = -3, color = "#B866F2" }
end

local function remove_gold()
  game.remove_food { kind = "gold" }
end

local function serve_gold()
  remove_gold()
  game.add_food { kind = "gold", points = 5, color = "#FFD700" }
  -- The timer of the last gold must not take this one away. A larger board gives more time.
  if gold_timer then gold_timer:cancel() end
  gold_timer = after((width + height) / 5, remove_gold)
end

on("start", move_poison)

on("eat", function(e)
  move_poison()
  if e.kind ~= "food" then return end
  meals = meals + 1
  if meals % 3 == 0 then serve_gold() end
end)
