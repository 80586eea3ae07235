-- Two walls slide across the board, one each way. Do not run into them.

local SECONDS_PER_MOVE = 0.5

local function move_walls()
  -- This gives each cell back to the setting `wall`, so that a maze stays whole.
  for _, cell in ipairs(round.state.cells or {}) do
    game.reset_wall(cell)
  end

  local moves = math.floor(round.seconds() / SECONDS_PER_MOVE)
  local row = height // 3
  ---@type { x: integer, y: integer }[]
  local cells = {}
  for along = 0, width // 5 do
    local x = (moves + along) % width
    table.insert(cells, { x = x, y = row })
    table.insert(cells, { x = width - 1 - x, y = height - 1 - row })
  end

  for _, cell in ipairs(cells) do
    game.set_wall(cell)
  end
  round.state.cells = cells
end

on("start", move_walls)
every(SECONDS_PER_MOVE, move_walls)
