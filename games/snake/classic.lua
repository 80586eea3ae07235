-- The rules of the nine-line browser Snake that this game descends from.
speed = 5
start_length = 1
growth = 1
wrap = false
turn_queue = 0
ignore_reversal = false
follow_tail = false
