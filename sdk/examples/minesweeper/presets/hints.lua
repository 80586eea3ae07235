-- Every third click flags a mine for you, but you have only two minutes.
local clicks = 0

on("open", function(e)
  clicks = clicks + 1
  round.show("opened", e.opened)
  if clicks % 3 == 0 then game.hint {} end
end)

after(120, function() round.lose("Time is up") end)
