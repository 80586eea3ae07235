-- A race: reach the goal within 60 seconds. The clock starts with your first step.

local SECONDS = 60
local TICKS_PER_SECOND = 60

-- Food lies further away on a large board, and a small one is soon full.
---@return integer
local function goal()
  return math.min(600 // (width + height), width * height // 2)
end

---@param score integer
local function show_score(score)
  round.show("goal", score .. "/" .. goal())
end

on("start", function()
  show_score(0)
  round.show("time", SECONDS)
end)

on("step", function()
  if round.state.deadline then return end
  round.state.deadline = round.tick() + SECONDS * TICKS_PER_SECOND
end)

on("eat", function(e)
  show_score(e.score)
  if e.score >= goal() then round.win("You made it in time") end
end)

on("tick", function()
  if not round.state.deadline then return end
  local ticks_left = round.state.deadline - round.tick()
  if ticks_left % TICKS_PER_SECOND == 0 then round.show("time", ticks_left // TICKS_PER_SECOND) end
  if ticks_left <= 0 then round.lose("Time is up") end
end)
