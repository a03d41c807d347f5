# Marine orders for turn 1, after the other examples, with what `pbem check` says of each mistake.
side: us
stacks:
  Sherman:
    move: B4                      # "a tank cannot enter the wire in B4"
  LVT 2:
    move: G4                      # "lands only on open ground at level 0"
  Baker 1:
    pace: assault                 # "waders cannot make an assault move"
  Baker 3:
    fire: H7                      # "no line of sight from E3 to H7"
  Baker 7:
    move: K4                      # "a cliff stands between J3 and K4"
  Scout 1:
    throw: F4                     # "F4 is not next to E3"
  Scout 4:                        # "Choose from Scout 1"
    throw: I4
