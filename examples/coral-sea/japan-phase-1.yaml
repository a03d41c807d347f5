# Japan's first phase. It fits any new game: pbem check SEAT japan-phase-1.yaml
# Your own form also has a `game:` line, which stops orders from going to the wrong game.
# Whatever a file leaves out keeps its standing order. CS-53 and the like are rulebook numbers.
side: japan
exchange: 1

forces:
  # The landing is compulsory (CS-53). By Ontong Java it is beyond every Allied bomber.
  Landing Group:
    sail: [Ontong Java, Guadalcanal]
    then: stay on station

  # One time in three Shoho is under this marker. You find out only on contact (CS-55).
  Wild Card:
    sail: [Solomon Sea]

  # A new name with a list of ships makes a new force. Oite leaves Rabaul Flotilla by herself.
  Picket:
    ships: [Oite]
    sail: [Solomon Sea]
    then: stay on station
    withdraw: at once

  # Each bomber intercepts once in a move, so those that go for the dummy miss the rest (CS-F3).
  Dummy:
    sail: [Solomon Sea]

sailing order: [Dummy, Wild Card, Picket]

air:
  Rabaul Bomber 1:
    intercept: small groups           # one or two ships are never a dummy
  Rabaul Bomber 2:
    strike: [Port Moresby airfield 1] # it raids after both moves, and does not intercept
