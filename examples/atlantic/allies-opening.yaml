# The Allies' first turn. Whatever is left out keeps its standing orders.
side: allies
exchange: 1

routes:
  Canada:                             # Further from Kiel than the North Atlantic is.
    sail: [Canadian Coast, Denmark Strait, Faeroes Gap]
  Cape:
    points: 7                         # Fifteen deliveries score as much as sixteen. Keep a reserve.

forces:
  Western Escorts:
    units: [Birmingham, Devonshire, Fiji, Hawkins]   # Hawkins leaves her old force.
  Hunting Group:                      # A new name forms a new force.
    units: [Argus]
    start at: Scapa Flow
    patrol: Faeroes Gap               # With no box given, it takes the highest, and searches.

commonwealth:
  build: [repair, complete, escort, pilot, 3 convoy points]
