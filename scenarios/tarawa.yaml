# Rule numbers refer to docs/rules/tarawa.md. Blocks marked "source" hold the write-up's own numbers.
# Those marked "ours" are stand-ins, or follow public summaries of the board game.
name: tarawa
title: Tarawa 1943
summary: Marines wade ashore against hidden guns and dummy stacks. Two set-ups, then ten turns.
rules: tarawa
sides:
  - {id: us, name: Marines}
  - {id: japan, name: Japan}
options:
  dd sherman: no
  low tide: yes
  marine morale: no
  turn limit: 10

# Ours. Columns run from A in the west, and rows from 1 out at sea. B, D, F... sit half a hex lower.
# ~~ is ocean; otherwise open, jungle, wooden building or stone building, and the level.
map:
  rows:
    - "~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~"
    - "~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~"
    - "~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~ ~~"
    - "j0 o0 o0 o1 o0 o0 w0 j1 o0 o0 o2 o1 o0 w1"
    - "j0 o0 o0 j1 o0 o0 o0 o0 o0 j1 o1 j1 o0 j0"
    - "o0 w0 o0 o0 j0 w0 o0 o0 w0 o0 o0 o0 w0 o0"
    - "j0 o0 j0 o0 o0 o0 j0 s0 o0 o0 j0 o0 o0 j0"
    - "o0 o0 o0 o0 o0 o0 o0 o0 o0 o0 o0 o0 o0 o0"
    - "j0 j0 o0 w0 o0 j0 j0 o0 w0 o0 j0 j0 o0 j0"
  cliffs: [D4/D3, D4/E4, K4/J3, K4/K3, K4/L3, K4/J4, L4/L3]

# The ocean's cost is the source's (TA-13). The rest are ours.
terrain:
  ocean: {cost: 3, cover: 0, height: 0}
  open: {cost: 1, cover: 0, height: 0}
  jungle: {cost: 2, cover: 1, height: 1}
  wooden building: {cost: 2, cover: 2, height: 1}
  stone building: {cost: 2, cover: 3, height: 1}

# Ours, but for the 6-6-7 and the vehicles' movement. `scouts` is how far a unit can scout (TA-B16).
# `points` is what the enemy scores for it; one that becomes a lesser type gives up the difference.
types:
  Marine squad: {kind: squad, firepower: 6, range: 6, morale: 7, broken morale: 8, reduces to: Marine half-squad, scouts: 2, points: 2}
  Marine half-squad: {kind: half-squad, firepower: 3, range: 4, morale: 7, broken morale: 7, scouts: 2, points: 1}
  scout team: {kind: half-squad, firepower: 3, range: 4, morale: 7, broken morale: 7, scouts: 4, points: 1}
  9-2 leader: {kind: leader, morale: 9, broken morale: 9, leadership: -2, points: 1}
  9-1 leader: {kind: leader, morale: 9, broken morale: 9, leadership: -1, points: 1}
  8-1 leader: {kind: leader, morale: 8, broken morale: 8, leadership: -1, points: 1}
  8-0 leader: {kind: leader, morale: 8, broken morale: 8, points: 1}
  LVT-2:
    kind: vehicle
    morale: 8
    points: 1
    chassis: {points: 12, water points: 3, front armor: 0, side armor: 0, survival: 6, open topped: yes, crosses wire: yes, squads: 2, leaders: 1}
  M4 Sherman:
    kind: vehicle
    morale: 8
    points: 2
    chassis: {points: 13, dd water points: 2, front armor: 8, side armor: 4, survival: 5}
  Japanese squad: {kind: squad, firepower: 4, range: 4, morale: 8, steps to: worn Japanese squad, reduces to: Japanese half-squad, points: 4}
  worn Japanese squad: {kind: squad, firepower: 3, range: 4, morale: 8, steps to: Japanese half-squad, reduces to: Japanese half-squad, points: 3}
  Japanese half-squad: {kind: half-squad, firepower: 2, range: 3, morale: 8, broken morale: 7, points: 2}
  Japanese crew: {kind: crew, firepower: 2, range: 2, morale: 8, steps to: worn Japanese crew, points: 3}
  worn Japanese crew: {kind: crew, firepower: 1, range: 2, morale: 8, broken morale: 7, points: 2}
  10-1 leader: {kind: leader, morale: 10, leadership: -1, points: 1}
  9-0 leader: {kind: leader, morale: 9, points: 1}
  dummy: {kind: dummy}

# The LVT's firepower and rate are the source's (TA-32, TA-33). The rest are ours.
weapons:
  US MMG: {firepower: 4, range: 10, rate: 2, load: 3}
  front MG: {firepower: 6, range: 8, rate: 2}
  side MG: {firepower: 4, range: 8}
  bow MG: {firepower: 2, range: 8, mount: hull}
  coaxial MG: {firepower: 4, range: 12, mount: turret}
  75mm tank gun: {firepower: 12, range: 18, rate: 1, mount: turret, kill: 14, close range: 1}
  LMG: {firepower: 2, range: 6, rate: 1, breakdown: 11, load: 1}
  MMG: {firepower: 4, range: 11, rate: 2, breakdown: 11, load: 3, needs crew: yes}
  HMG: {firepower: 6, range: 14, rate: 3, breakdown: 11, load: 4, needs crew: yes}
  75mm gun: {firepower: 12, range: 18, rate: 1, mount: emplaced, kill: 14, close range: 1}
  37mm gun: {firepower: 4, range: 18, rate: 2, mount: emplaced, kill: 9, close range: 2}

# The LVTs, the Sherman and the extra trench are the source's (TA-3 to TA-5). The rest are ours.
# `at` is where the Marines' form first puts a unit: a hex, or the LVT that carries it.
marines:
  - {name: Sherman, type: M4 Sherman, weapons: [75mm tank gun, bow MG, coaxial MG], at: D3}
  - {name: LVT 1, type: LVT-2, weapons: [front MG, side MG, side MG], at: B3}
  - {name: LVT 2, type: LVT-2, weapons: [front MG, side MG, side MG], at: F3}
  - {name: LVT 3, type: LVT-2, weapons: [front MG, side MG, side MG], at: I3}
  - {name: LVT 4, type: LVT-2, weapons: [front MG, side MG, side MG], at: M3}
  - {name: Able 1, type: Marine squad, weapons: [US MMG], at: LVT 1}
  - {name: Able 2, type: Marine squad, at: LVT 1}
  - {name: Able 3, type: Marine squad, weapons: [US MMG], at: LVT 2}
  - {name: Able 4, type: Marine squad, at: LVT 2}
  - {name: Able 5, type: Marine squad, at: LVT 3}
  - {name: Able 6, type: Marine squad, at: LVT 4}
  - {name: Baker 1, type: Marine squad, at: C3}
  - {name: Baker 2, type: Marine squad, at: C3}
  - {name: Baker 3, type: Marine squad, at: E3}
  - {name: Baker 4, type: Marine squad, at: E3}
  - {name: Baker 5, type: Marine squad, weapons: [US MMG], at: H3}
  - {name: Baker 6, type: Marine squad, at: H3}
  - {name: Baker 7, type: Marine squad, at: J3}
  - {name: Baker 8, type: Marine squad, at: J3}
  - {name: Scout 1, type: scout team, charges: 2, at: E3}
  - {name: Scout 2, type: scout team, charges: 2, at: I3}
  - {name: Scout 3, type: scout team, charges: 2, at: J3}
  - {name: Major, type: 9-2 leader, at: LVT 2}
  - {name: Captain, type: 9-1 leader, at: H3}
  - {name: Lieutenant, type: 8-1 leader, at: LVT 1}
  - {name: Gunny, type: 8-0 leader, at: C3}
garrison:
  - {name: West gun, type: Japanese crew, weapons: [75mm gun]}
  - {name: East gun, type: Japanese crew, weapons: [37mm gun]}
  - {name: HMG, type: Japanese crew, weapons: [HMG]}
  - {name: MMG, type: Japanese crew, weapons: [MMG]}
  - {name: Rifle 1, type: Japanese squad, weapons: [LMG]}
  - {name: Rifle 2, type: Japanese squad, weapons: [LMG]}
  - {name: Rifle 3, type: Japanese squad}
  - {name: Rifle 4, type: Japanese squad}
  - {name: Rifle 5, type: Japanese squad}
  - {name: Rifle 6, type: Japanese squad}
  - {name: Rifle 7, type: Japanese squad}
  - {name: Rifle 8, type: Japanese squad}
  - {name: Commander, type: 10-1 leader}
  - {name: Ensign, type: 9-0 leader}
  - {name: Dummy 1, type: dummy}
  - {name: Dummy 2, type: dummy}
  - {name: Dummy 3, type: dummy}
  - {name: Dummy 4, type: dummy}
  - {name: Dummy 5, type: dummy}
  - {name: Dummy 6, type: dummy}
  - {name: Dummy 7, type: dummy}
  - {name: Dummy 8, type: dummy}
defences:
  wire: 6
  trenches: 4
  hidden squads: 1
  # How far a stack can slip unseen (TA-B17). With 0, none can.
  slip range: 3
  # How many dummies a turn can be rebuilt, within that range of Japanese infantry (TA-B18).
  dummies rebuilt: 3
  # The modifier to the morale check of whoever scouts a dummy. Without it, there is none (TA-B16).
  sniper: 1

# Ours. Each ship has one salvo a turn (TA-B14).
naval gunfire: {ships: [Ringgold, Dashiell], firepower: 30}

# Ours.
victory:
  objectives: [D4, G4, K4, H7]
  # What an objective scores, what Japan starts with, and the lead for a major victory (TA-B11).
  # Without points, the objectives held at the end decide: give `held for a draw` and
  # `heavy losses percent` instead.
  points: {each turn: 1, at the end: 4, head start: 24, major victory: 20}

movement:
  # The source's (TA-23 to TA-31).
  tank wading at low tide: 3
  tank wading: 2
  tank landing: 5
  swimming: 1
  amphibian in wire: 2
  # Ours.
  amphibian landing: 2
  ticks: 12
  infantry: 4
  leader: 6
  wounded leader: 3
  routing: 6
  leader bonus: 2
  double time: 2
  free load: 3
  tiring advance: 4
  vehicle climb: 4
  squads in a hex: 3
  vehicles in a hex: 2
  bogs on: 12
  bog landing: 2
  bog wire: 2
  bog jungle: 3
  bog trench: 1
  frees up to: 4
  # Whether the less exposed of two equal ways is taken unasked (TA-B2).
  safer ways: yes

# Ours, but for the ocean, the two penalties for moving, exhaustion and the charge.
fire:
  # A column's firepower and its number. The margin is the number less the modified roll.
  columns: [[1, 5], [2, 6], [4, 7], [6, 8], [8, 9], [12, 10], [16, 11], [20, 12], [24, 13], [30, 14], [36, 15]]
  # By margin, from 0. Each point of margin beyond the last kills one more unit.
  results: [PTC, NMC, 1MC, 1MC, 2MC, 2MC, 3MC, K/3, KIA]
  most shots: 4
  ocean: 1
  moving: -1
  in the open: -1
  exhausted: 1
  in wire: 1
  uphill: 1
  trench: 2
  gun shield: 2
  aboard: 2
  charge: 30
  thrown: 2
  thrower: 3
  clears wire: 2MC
  # For fire at Japanese in cover; and for fire from concealment, within that range (TA-B15).
  bunker: 3
  surprise: -4
  surprise range: 3

# Ours.
ordnance:
  range band: 6
  # To hit, by band of range.
  vehicles: {japan: [10, 9, 8], us: [10, 8, 7]}
  infantry: {japan: [8, 7, 6], us: [8, 6, 5]}
  gun turning: 3
  turret turning: 1
  advancing: 2
  firer moved: 2
  pinned: 2
  buttoned up: 1
  moving vehicle: 2
  concealed: 2
  large target: -1
  close range: [-2, -1]
  most acquisition: 2

# Ours.
morale: {desperation: 4, self rally: 1, rally in cover: -1, wound kills from: 5}

# Ours.
close combat:
  # The least odds for each kill number, from 1.
  odds: [[1, 8], [1, 6], [1, 4], [1, 2], [1, 1], [3, 2], [2, 1], [3, 1], [4, 1], [6, 1], [8, 1], [10, 1], [11, 1]]
  hand to hand: 2
  broken target: -2
  ambush margin: 3
  ambush concealed: -2
  squad against vehicle: 5
  half squad against vehicle: 3
  open topped: -2
