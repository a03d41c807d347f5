# Allied orders for round 1, with a mistake on each line that quotes what `pbem check` says.
side: allies
air:
  Flight 1: Kumamo                # "Did you mean Kumano?"
groups:
  Carriers:
    move: screen Carriers         # "Nothing can screen itself"
  Destroyers:
    move: chase                   # "needs a target after it"
    torpedoes: within 4           # "from 0 to 2"
ships:
  Dennis:
    move: tow St. Lo              # "A ship under way needs no tow"
  Gambier Bay:
    smoke: yes                    # "carriers cannot make smoke"
