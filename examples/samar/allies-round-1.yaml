# Round 1 for the Allies: the carriers run, the escorts hide them, and Johnston goes in alone.
side: allies
air:                              # a flight that is left out takes the nearest ship
  Flight 1: Kumano                # cruisers swerve more readily than battleships (SA-13)
  Flight 2: Kumano                # if both turn her, every ship in her hex must evade (SA-B15)
  Flight 3: CruDiv 5              # the nearest of that group
  Flight 4: CruDiv 5              # and then the next

groups:
  Carriers:
    move: flee
  Destroyers:
    move: screen Carriers
    distance: 2                   # with the escorts' smoke, two hexes of it block a shot (SA-30)
    smoke: yes
  Escorts:
    move: screen Carriers
    distance: 1
    smoke: yes

ships:
  Johnston:                       # she makes smoke too, since her group does
    move: chase cruisers
    targets: [cruisers]           # her torpedoes are kept for these, and turn them away (SA-B14)
    torpedoes: within 2
    after launch: screen Carriers
message: Small boys, attack.
