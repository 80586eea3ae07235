-- Catch five balls in a row within twenty seconds.

-- This is a mod: play it with `--mod race`. It reads the game's report. To give mods events and
-- commands of your own, see `sdk::Moddable`.
on("tick", function()
  local to_go = 5 - round.report().score
  round.show("to go", to_go)
  if to_go == 0 then round.win("Five in a row!") end
end)

after(20, function() round.lose("Time is up") end)
