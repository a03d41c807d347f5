# A Japanese opening. It fits any new game: pbem check SEAT japan-opening.yaml
side: japan
exchange: 1

sleep until: 20
wake if: [a carrier force comes within 8 hexes of Guadalcanal]

buy:
  - 4 Transports for Convoy
  - 2 Fubuki for Express
  - 3 Betty for Bougainville        # bought at Rabaul, and flown on by day (SO-54)
  - Junsen for Wolf
  - 6 troops                        # these wait at Rabaul
keep: 40

forces:
  Convoy:
    # It holds its start so as to arrive at 22:00, when few aircraft fly (SO-58).
    plan: [load cargo, sail by night to Guadalcanal, unload for airfield, come home]
  Express:
    # Destroyers carry two troops each, and land them in the turn that they arrive.
    plan: [load troops, sail to Guadalcanal at 21 knots, unload, come home]
    battle: close
    torpedo range: 1
  Wolf:
    plan: [patrol San Cristobal and Guadalcanal]
    attack: [any force]

bases:
  Bougainville:
    attack: [carrier force, any force, troops]
    targets: [auxiliaries]
