# The Allies' first phase. It fits any new game: pbem check SEAT allies-phase-1.yaml
# Your own form also has a `game:` line, which stops orders from going to the wrong game.
# Whatever a file leaves out keeps its standing order. CS-12 and the like are rulebook numbers.
side: allies
exchange: 1

forces:
  # Pearl Harbor to Fiji costs 30 of a carrier's 40 MP. That is over half, so these two
  # cannot attack or stay at sea (CS-12). They can end the phase in any Allied port (CS-17).
  TF 17:
    sail: [Fiji]
    then: return to Townsville
  TF 11:
    sail: [Fiji]
    then: return to Townsville

  # In phase 1 a cruiser can claim an area (CS-44). These routes keep out of the Coral Sea,
  # which Rabaul's bombers reach.
  Chicago:
    sail: [Brisbane, New Caledonia]   # every area that it enters, in order
    then: stay on station
  Australia:
    sail: [Brisbane]                  # from Cairns, along the coast
    then: stay on station

  # A submarine sails unseen unless a search finds it where it stops (CS-F6).
  S-42:
    sail: [Coral Sea]
    then: stay on station
    intercept: task forces            # save its one salvo for a marker

  # Canberra is not mentioned, so she stays at Port Moresby.

air:
  Moresby Bomber:
    intercept: anything               # the landing group may come through the Solomon Sea
    prefer: [transports]

message: Good luck.
