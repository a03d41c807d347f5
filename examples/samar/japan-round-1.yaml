# Round 1 for Japan: a general chase, with the fast ships working round ahead of the carriers.
side: japan
groups:
  BatDiv 1: {move: chase carriers, targets: [carriers]}
  BatDiv 3: {move: chase carriers, targets: [carriers], stragglers: leave}
  CruDiv 5:
    move: chase carriers
    targets: [destroyers, carriers]   # these two deal with any destroyer that charges
    stragglers: leave                 # do not wait for a ship that is dodging aircraft (SA-17)
  CruDiv 7:
    move: cut off carriers
    targets: [carriers]
    torpedoes: within 4               # long shots, but there is a reload for the next round
    stragglers: leave
  DesRon 2: {move: cut off carriers, distance: 2, targets: [carriers], stragglers: leave}
  DesRon 10: {move: steer south-east, torpedoes: hold}
