-- Twelve puzzles, each with a goal and a few pairs. Restart to retry or go on; progress is kept.

-- Nothing falls until you press down.
speed = 0

---@class Goal
---@field text string
---@field is_met fun(chain: integer, puyos: string): boolean `puyos` holds a letter for each one left

---@param links integer
---@return Goal
local function chain_of(links)
  return { text = links .. " chain", is_met = function(chain) return chain >= links end }
end

---@param most integer
---@param text string
---@return Goal
local function leave(most, text)
  return { text = text, is_met = function(_, puyos) return #puyos <= most end }
end

---@param letter string
---@param text string
---@return Goal
local function remove(letter, text)
  return { text = text, is_met = function(_, puyos) return not puyos:find(letter) end }
end

local ALL_CLEAR = leave(0, "All clear")
local NO_GARBAGE = remove("O", "No garbage")

-- The rows go from top to bottom, and `pairs` is all that you get.
---@type { goal: Goal, pairs: string[], rows: string[] }[]
local LEVELS = {
  { goal = ALL_CLEAR, pairs = { "RR" }, rows = { "R.....", "R....." } },
  { goal = NO_GARBAGE, pairs = { "BB" }, rows = { "...O..", "..OB.O", "..OB.O" } },
  { goal = chain_of(2), pairs = { "RR" }, rows = { "G.....", "R.....", "RGGG.." } },
  { goal = ALL_CLEAR, pairs = { "YB" }, rows = { "B..Y..", "B..Y..", "B..Y.." } },
  { goal = remove("P", "No purple"), pairs = { "YP" }, rows = { "...G..", ".G.Y..", "PBGY..", "PPGB.." } },
  { goal = chain_of(3), pairs = { "BY", "RY" }, rows = { "...G..", ".BGR..", ".BGR..", ".BGR.." } },
  { goal = chain_of(4), pairs = { "BG", "RY" }, rows = { "..Y...", ".GYB..", "RRGYB.", "RGGYBB" } },
  { goal = leave(2, "Leave two"), pairs = { "GR", "YR" }, rows = { ".RRB..", ".GBB..", ".YYYB." } },
  { goal = NO_GARBAGE, pairs = { "BR", "RG" }, rows = { "....G.", "....O.", "....RO", "..B.RG", "..OGOB" } },
  { goal = ALL_CLEAR, pairs = { "GR", "RG" }, rows = { "...B..", "...R..", "...BB.", "..RGGB" } },
  { goal = chain_of(4), pairs = { "RB", "BG" }, rows = { "..YY..", "..RY..", ".BBGG.", ".RRGY." } },
  { goal = ALL_CLEAR, pairs = { "RP", "GG", "RP" }, rows = { ".....G", ".....R", ".....O", ".....P", ".OR.GP" } },
}

---@param left integer
local function show_pairs_left(left)
  round.show("pairs", left)
  -- A sequence loops, so the previews must stop at its end.
  round.set { previews = math.max(0, math.min(left - 1, 2)) }
end

on("start", function()
  local number = round.saved.level or 1
  if not LEVELS[number] then number = 1 end
  round.state.level = number

  local level = LEVELS[number]
  -- The levels are made for these rules, whatever the player's config says.
  round.set { mode = "solo", width = 6, height = 12, pop = 4, board = {} }
  game.set_board { rows = level.rows }
  game.set_pairs { sequence = table.concat(level.pairs, " ") }
  round.show("level", number .. "/" .. #LEVELS)
  round.show("goal", level.goal.text)
  show_pairs_left(#level.pairs)
end)

on("settle", function(e)
  local number = round.state.level
  local level = LEVELS[number]
  local puyos = table.concat(round.report().board):gsub("%.", "")
  show_pairs_left(#level.pairs - e.placed)
  if level.goal.is_met(e.chain, puyos) then
    round.saved.level = number % #LEVELS + 1
    round.win(number == #LEVELS and "You solved them all" or "Solved")
  elseif e.placed >= #level.pairs then
    round.lose("Out of pairs")
  end
end)
