spawn = { 2, tints = { "red", "#F80" } }
spawn.x = spawn.x + #spawn.tints
speed = function(n) return default() + spawn.x end
