-- A giant board where three make a group. Chains happen almost by themselves, so they pay by their square.
width, height = 16, 20
pop = 3
color_count = 5

speed = function(level) return 3 + level end
link_score = function(chain, puyos) return 10 * puyos * chain * chain end
