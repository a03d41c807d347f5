# The Allied set-up. The carriers are in D3, and are not yours to place.
# Each hex takes two escorts, and one hex takes two of the three destroyers (SA-6).
side: allies
set up:
  Johnston: D4                    # north-east of the carriers
  Hoel: D4
  Heermann: D2                    # south-west of them
  Samuel B. Roberts: D4
  Dennis: D4
  Raymond: D2
  John C. Butler: D2
