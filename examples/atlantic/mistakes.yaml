# Typical mistakes in the Allies' first turn. Each comment quotes part of the message.
side: allies
exchange: 1

routes:
  Canada:
    sail: [Canadian Coast, Faeroes Gap]     # "Go by way of the Denmark Strait"
  Cape:
    points: plenty                          # "must be a whole number"

forces:
  Western Escorts:
    patrol: Baltic                          # "is closed to you"
  Biscay Escorts:
    patrol: Bay of Biskay                   # "Did you mean Bay of Biscay?"

commonwealth:
  actions: [naval, naval, combined]         # "may take 1 naval action and 2 combined actions"
usa:
  declare war on Germany: now               # "it can name is Mar/Apr 1942"
