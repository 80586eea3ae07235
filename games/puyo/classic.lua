-- The rules of the ten-line browser Puyo that this game descends from.
speed = 2
level_pairs = 0
kicks = false
quick_turn = false
lock_delay = 0
deal = "independent"
previews = 0
guide = false
