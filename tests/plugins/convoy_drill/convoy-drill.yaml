name: convoy-drill
title: Convoy Drill
summary: Four escort groups race round a ring of buoys. It exists to test the rules contract.
rules: convoy-drill
sides:
  - {id: north, name: North}
  - {id: east, name: East}
  - {id: south, name: South}
  - {id: west, name: West}
options: {}
rounds: 3
resting in round 2: west
buoys: ["0101", "0102", "0108", "No", "Far Bank"]
boats: [Ash, Birch, Cedar]
