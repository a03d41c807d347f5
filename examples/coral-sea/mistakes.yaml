# Typical mistakes in the Allies' first phase. `pbem check SEAT mistakes.yaml` lists them all
# at once, and `pbem seal` refuses the file. Each comment quotes part of the message.
side: allies
exchange: 1

forces:
  TF 17:
    sail: [Fiji]
    then: stay on station             # "spends 30 of its 40 MP, so it cannot stay on station"
  TF 11:
    fighters: lots                    # "must be a whole number"
  Chicago:
    sail: [Brisbaen]                  # "Did you mean Brisbane?"
  Australia:
    sail: [New Caledonia]             # "New Caledonia is not next to Cairns"
  Canberra:
    attack: [Solomon Sea]             # "stays in port, so it cannot attack"
  S-42:
    sial: [Coral Sea]                 # "Did you mean sail?"
  Scouts:
    ships: [Sims, Canbera]            # "Did you mean Canberra?"

air:
  Cairns Bomber:
    strike: [Rabaul port]             # "has a range of 7 hexes"
