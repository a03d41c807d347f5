# The Axis's first turn: Italy comes in at once, and both navies sail.
side: axis
exchange: 1

forces:
  Wolf Pack:
    patrol: Faeroes Gap
    then: stay on station             # It hides now, and strikes next turn as a patrol line.
  Betasom:
    patrol: Cape St Vincent
    asw limit: 3                      # Lie low if the close escort is stronger.
    withdraw at: 30%

germany:
  actions: [idle, combined, idle]     # Sail in round 2, leaving the Allies less time to mend.
  build: [repair, complete, Graf Spee, submarine]
italy:
  declare war on Commonwealth: now
  lend: 1                             # With Germany's 2, enough for Graf Spee.
