# Five impossible orders, to show what `pbem check SEAT mistakes.yaml` says of each.
side: allies
exchange: 1

buy:
  - Wasp                                # not until September (SO-60)
  - Ranger                              # the reserve has not opened (SO-65)
  - Flying Fortress for Port Moresby    # too big for an airstrip (SO-50)
  - Quincy for Raiders
  - Gato for Raiders                    # submarines sail apart (SO-F3)

forces:
  Raiders:
    plan: [sail to 0410]                # the mountains of Papua (SO-M1)
