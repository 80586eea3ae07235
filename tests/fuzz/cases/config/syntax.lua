local t <const> = { [1] = 'a\z ', x = [[b]] } --[[ c ]] width = #t + 0x1p3
for i = 1, 2 do if i then goto e elseif width then break end ::e:: end
function speed(n) return t.x:len() // 1 end keys.go = { "A" }
return { host = { keys = { pause = 'C' } } }
