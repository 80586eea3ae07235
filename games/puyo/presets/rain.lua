-- Garbage rain: a shower every ten seconds, each heavier than the last. Chains cancel it.

local SECONDS_BETWEEN = 10
local MOST_ROWS = 2

every(SECONDS_BETWEEN, function()
  local shower = round.seconds() / SECONDS_BETWEEN
  local rows = math.min(shower / 6, MOST_ROWS)
  -- In solo there is no player 2, and that command does nothing.
  for player = 1, 2 do
    game.add_garbage { count = math.ceil(rows * width), player = player }
  end
end)

local function show_countdown()
  round.show("rain in", SECONDS_BETWEEN - math.floor(round.seconds()) % SECONDS_BETWEEN)
end

on("start", show_countdown)
every(1, show_countdown)
