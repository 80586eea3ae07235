-- One pair can clear the whole field with a chain of five. Where does it go?
-- Nothing falls until you press down, and rewinding takes a move back.
speed = 0
sequence = "RG"
board = {
  ".BYP..",
  "RGBYP.",
  "RGBYP.",
  "RGBYP.",
}
