-- Two portals: go into one, and come out of the other.

---@class Portal
---@field x integer
---@field y integer
---@field color string

-- `round.state` outlives a save of this file, so the old portals can still be closed after one.
local function open_portals()
  for _, old in ipairs(round.state.portals or {}) do
    game.mark { x = old.x, y = old.y }
    game.reset_wall { x = old.x, y = old.y }
  end

  local x, y = width // 5, height // 5
  ---@type Portal[]
  local portals = {
    { x = x, y = y, color = "#3F8CFF" },
    { x = width - 1 - x, y = height - 1 - y, color = "#FF9F1C" },
  }
  for _, portal in ipairs(portals) do
    game.mark { x = portal.x, y = portal.y, color = portal.color }
    game.set_wall { x = portal.x, y = portal.y, solid = false }
  end
  round.state.portals = portals
  round.state.width, round.state.height = width, height
end

on("start", open_portals)

on("tick", function()
  if width ~= round.state.width or height ~= round.state.height then open_portals() end
end)

on("step", function(e)
  for number, portal in ipairs(round.state.portals) do
    if e.x == portal.x and e.y == portal.y then
      local exit = round.state.portals[number == 1 and 2 or 1]
      game.move_head { x = exit.x, y = exit.y }
    end
  end
end)
