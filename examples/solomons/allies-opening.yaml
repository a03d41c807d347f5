# An Allied opening. It fits any new game: pbem check SEAT allies-opening.yaml
# Your own form also has a `game:` line, which stops orders from going to the wrong game.
side: allies
exchange: 1

sleep until: 16
wake if: [carrier force within 8 hexes, any force within 8 of Port Moresby]

# Bought from the top as points allow. A force waits in port for everything listed for it.
buy:
  - 4 Transports for Watchtower
  - Quincy for Watchtower
  - Benson for Watchtower
  - Enterprise for TF 16
  - Wildcat for Enterprise
  - 2 Dauntless for Enterprise
  - Fletcher for TF 16
  - Gato for Picket
keep: 60                            # left for fuel

forces:
  Watchtower:
    # The troops come from the garrison of the New Hebrides. Seven land in a turn (SO-L2).
    plan:
      - load troops
      - sail to Guadalcanal
      - unload 21 troops
      - sail to Tulagi
      - unload
      - come home
      - release                     # an undamaged ship is refunded in full (SO-43)
    # The top row leads. `A + B` share a sector.
    formation:
      - [., ., ., ., .]
      - [., ., Quincy, ., .]
      - [., ., ., ., .]
  TF 16:
    plan: [sail to 2314, wait 6, come home]
    attack: [carrier force, any force within 4, troops]
    battle: withdraw
  Picket:
    plan: [sail to New Georgia, intercept any force within 3, repeat]
