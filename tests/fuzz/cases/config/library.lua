local red = ("#%02X0000"):format(200)
local words = setmetatable({}, { __index = function(_, key) return key end })
for word in ("b, a (c)"):gmatch("%f[%w](%w+)") do table.insert(words, word:upper()) end
table.sort(words, function(a, b) return a > b end)
for key, value in pairs({ x = 1, 2, [true] = 3 }) do title = title .. tostring(key) .. value end
title = (table.concat(words, "-"):gsub("(.-)%b()", "%1%0")) .. utf8.char(233) .. ("x"):rep(3, ",")
palette = { { red } }
wrap = xpcall(load("return ..."), print, string.unpack("i2", string.pack("i2", 7)))
speed = function(n) return n + (title:find("[^%d]+", -3) or 0) * math.random() / 99 end
