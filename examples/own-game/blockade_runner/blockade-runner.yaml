name: blockade-runner
title: Blockade Runner 1943
summary: One merchantman, unseen, makes for Bordeaux. A cruiser has six days to find her.
rules: blockade-runner
sides:
  - {id: runner, name: Runner}
  - {id: patrol, name: Patrol}
options: {}
days: 6
caught on: 4
starts: [Azores, Madeira]
goal: Gironde
station: Outer Biscay
seas:
  - {name: Azores, at: [-25, 40], next to: [Mid-Atlantic, Portugal]}
  - {name: Madeira, at: [-18, 34.5], next to: [Portugal, Azores]}
  - {name: Mid-Atlantic, at: [-21, 46], next to: [Outer Biscay, Finisterre, Azores]}
  - {name: Portugal, at: [-13.5, 39], next to: [Finisterre, Mid-Atlantic]}
  - {name: Outer Biscay, at: [-11, 47.5], next to: [Gironde, Finisterre, Mid-Atlantic]}
  - {name: Finisterre, at: [-11, 43.5], next to: [Gironde, Outer Biscay, Portugal]}
  - {name: Gironde, at: [-3.5, 45.3], next to: [Outer Biscay, Finisterre]}
