-- Each meal makes the snake faster, and every fifth one is a feast.
speed = function(length) return math.min(5 + length / 3, 25) end
growth = function(score) return score % 5 == 0 and 5 or 1 end
palette = { "#2B1B3D", "#FFB13F", "#5EE6D0", "#8A6FB0" }
