# Rule numbers refer to docs/rules/solomons.md, which marks the numbers that are our stand-ins.
name: solomons
title: The Solomons 1942
summary: A campaign of convoys, airfields, night actions and hidden submarines, six hours a turn.
rules: solomons
sides:
  - {id: allies, name: Allies}
  - {id: japan, name: Japan}
options:
  turn limit: 240
  battles: dice             # or table, to fight them with miniatures (SO-H1)

clock: {year: 1942, month: August, day: 5, hour: 10, hours a turn: 6, daylight: [10, 16]}

economy:
  income: 10
  troop price: 10
  fuel: [0.3125, 0.3125, 0.5, 1.25, 2.5]   # a hull point, by hexes a turn
  air patrol: 0.25
  knots a hex: 7

ports:
  refund lost a hull: 2
  repair turns: [40, 80, 140, 200, 280]
  crippled turns: 20
  patch turns: 4
  rearm turns: 2
  reserve opens at: 4

ammunition:
  gun actions: 3
  torpedo attacks: {destroyer: 1, cruiser: 2, submarine: 3}
  other torpedo attacks: 1

air:
  radius: 6
  patrol radius: 10
  search: {day: 4, patrol by day: 4, night: 5, patrol by night: 5}
  turns between strikes: 4
  turns between patrol strikes: 16
  ferried extra: 2
  carrier rearming: 3
  sectors a counter: 10
  strikes on entering port: no

battle:
  columns: 11
  rows: 8
  apart by day: 6
  apart by night: 3
  most turns: 12
  quiet turns: 3
  turns at anchor: 2
  ships a sector: 2
  aircraft a sector: 4

submarines:
  contact on: 5
  detected on: 6
  range: [2, 3]
  infiltrator range: [0, 1]
  turns to escape: 4
  unescorted dice: 2   # more torpedo dice against a force that has no destroyer

land:
  landing limit: 7
  troops a die: 2
  most support: 3
  support: {battleship: 2, cruiser: 1}
  overrun at: 3   # to one

stops:
  for all news: no   # only for news that calls for a decision
  least turns: 6     # news does not stop an exchange before it has run so long

bases:
  airstrip: {squadrons: 3, cargo: 50, turns: 28}
  airfield: {squadrons: 7, cargo: 100, turns: 56}
  seaplane base: {squadrons: 2, cargo: 30, turns: 8}

victory:
  prize: Guadalcanal
  foothold: Bougainville
  foothold turns: 8
  outpost: Port Moresby
  southern islands: [Rennell, Guadalcanal, Tulagi, Malaita]
  japanese capital ships: 5
  american capital ships: 7
  # What an island scores in each turn for the side that holds it outright.
  worth: {Guadalcanal: 3, Bougainville: 1, Choiseul: 1, New Georgia: 1, Santa Isabel: 1, Tulagi: 1, Malaita: 1, San Cristobal: 1, Rennell: 1}

# What a form holds until its player changes it.
defaults: {sleep: 20, keep: 30, carrier warning: 8}

charts:
  theatre: [145, 169, -17, -3]
  islands: [154.3, 163.3, -12.2, -5.9]

grid:
  origin: [146, -3]
  true at: 9
  miles: 42
  first column: -1
  columns: 34
  rows: 24
  # Made by tools/solomons_map.py.
  land: >-
    0104 0105 0106 0107 0108 0109 0123 0124 0206 0207 0208 0209 0210 0306 0307 0308 0309 0310
    0407 0409 0410 0411 0412 0511 0512 0606 0612 0706 0712 0713 0806 0813 0905 1003 1004 1005
    1203

islands:
  - {name: Rabaul, at: [152.18, -4.20], largest: airfield, port: yes, holder: japan, troops: 34, base: airfield}
  - {name: Bougainville, at: [155.68, -6.73], largest: airfield, solomon: yes, holder: japan, troops: 6, base: airstrip}
  - {name: Choiseul, at: [156.95, -7.05], largest: airstrip, solomon: yes}
  - {name: New Georgia, at: [157.26, -8.33], largest: airstrip, solomon: yes}
  - {name: Santa Isabel, at: [158.70, -7.58], largest: airstrip, solomon: yes}
  - {name: Guadalcanal, at: [160.05, -9.43], largest: airfield, solomon: yes, holder: japan, troops: 3, airstrip due: 8}
  - {name: Tulagi, at: [160.15, -9.10], solomon: yes}
  - {name: Malaita, at: [160.70, -8.77], solomon: yes}
  - {name: San Cristobal, at: [161.92, -10.45], solomon: yes}
  - {name: Rennell, at: [160.25, -11.65], solomon: yes}
  - {name: Port Moresby, at: [147.15, -9.48], largest: airfield, port: yes, holder: allies, troops: 45, base: airstrip}
  - {name: New Hebrides, at: [167.18, -15.52], largest: airfield, port: yes, holder: allies, troops: 28, base: airfield}

# `contacts` are the names under which the other side tracks this one's forces, used in turn.
navies:
  allies:
    home: New Hebrides
    points: 400
    contacts: [Ume, Kiku, Sakura, Momo, Matsu, Take, Hagi, Kaede, Kiri, Sugi, Kashi, Nara, Tsubaki, Yanagi, Kuri, Fuji]
  japan:
    home: Rabaul
    points: 200
    contacts: [Able, Baker, Dog, Easy, Fox, George, Item, Jig, King, Mike, Oboe, Queen, Roger, Sugar, Tare, Zebra]

# Dice are by range from 0. Armor is [armor, vital armor, hull]. A card with no `ships` is unlimited.
cards:
  # Allied carriers
  - {name: Yorktown class, side: allies, kind: carrier, rule: SO-60, cost: 23, capital: yes, guns: [5, 5, 4], antiair: 7, armor: [4, 11, 4], squadrons: 3, abilities: [Expert Bomber, Flagship], ships: [Enterprise, Hornet]}
  - {name: Lexington class, side: allies, kind: carrier, rule: SO-60, cost: 23, capital: yes, guns: [5, 5, 4], antiair: 7, armor: [5, 10, 4], squadrons: 3, abilities: [Expert Bomber, Expert Dogfighter], ships: [Saratoga]}
  - {name: Wasp class, side: allies, kind: carrier, rule: SO-60, cost: 20, capital: yes, guns: [5, 5, 4], antiair: 7, armor: [3, 9, 4], squadrons: 3, abilities: [Expert Bomber], ships: [Wasp], dates: {Wasp: September}}
  - {name: Ranger class, side: allies, kind: carrier, rule: SO-66, cost: 19, capital: yes, guns: [5, 5, 4], antiair: 6, armor: [3, 9, 4], squadrons: 3, abilities: [Expert Bomber], reserve: [Ranger]}
  - {name: Illustrious class, side: allies, kind: carrier, rule: SO-66, cost: 21, capital: yes, american: no, guns: [5, 5, 4], antiair: 8, armor: [5, 11, 4], squadrons: 2, abilities: [Expert Torpedoes], reserve: [Victorious, Illustrious, Formidable, Indomitable]}
  - {name: Sangamon class, side: allies, kind: carrier, rule: SO-60, cost: 10, speed: 1, guns: [2, 2, 1], antiair: 5, armor: [2, 7, 3], squadrons: 1, ships: [Sangamon, Suwannee, Chenango, Santee], dates: {Sangamon: October, Suwannee: October, Chenango: October, Santee: October}}
  # Allied battleships
  - {name: South Dakota class, side: allies, kind: battleship, rule: SO-61, cost: 57, capital: yes, guns: [17, 16, 15, 14], secondary: [6, 6, 5], antiair: 9, armor: [8, 15, 5], abilities: [Extended Range, Torpedo Defense, Flagship], ships: [South Dakota, Indiana, Alabama], dates: {Alabama: September}, reserve: [Massachusetts]}
  - {name: North Carolina class, side: allies, kind: battleship, rule: SO-61, cost: 57, capital: yes, guns: [17, 16, 15, 14], secondary: [6, 6, 5], antiair: 8, armor: [8, 14, 5], abilities: [Extended Range, Torpedo Defense, Radar Fire Control, Flagship], ships: [North Carolina, Washington]}
  - {name: Colorado class, side: allies, kind: battleship, rule: SO-61, cost: 46, capital: yes, guns: [16, 15, 14, 12], secondary: [6, 5, 4], antiair: 7, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2], ships: [Colorado]}
  - {name: New Mexico class, side: allies, kind: battleship, rule: SO-61, cost: 44, capital: yes, guns: [15, 14, 13, 11], secondary: [6, 5, 4], antiair: 7, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2], ships: [New Mexico, Idaho, Mississippi]}
  - {name: Pennsylvania class, side: allies, kind: battleship, rule: SO-61, cost: 44, capital: yes, guns: [15, 14, 13, 11], secondary: [6, 5, 4], antiair: 6, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2, Flagship], ships: [Pennsylvania]}
  - {name: Nevada class, side: allies, kind: battleship, rule: SO-61, cost: 42, capital: yes, guns: [14, 13, 12, 10], secondary: [6, 5, 4], antiair: 7, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2], ships: [Nevada], dates: {Nevada: September}}
  - {name: New York class, side: allies, kind: battleship, rule: SO-66, cost: 39, capital: yes, guns: [14, 13, 12, 10], secondary: [5, 5, 4], antiair: 6, armor: [7, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2], reserve: [New York, Texas]}
  - {name: Wyoming class, side: allies, kind: battleship, rule: SO-66, cost: 34, capital: yes, guns: [13, 12, 11, 10], secondary: [5, 5, 4], antiair: 6, armor: [7, 12, 5], abilities: [Extended Range, Slow 3], reserve: [Arkansas]}
  # Allied cruisers
  - {name: New Orleans class, side: allies, kind: cruiser, rule: SO-62, cost: 15, guns: [9, 9, 8, 6], secondary: [4, 4, 3], antiair: 6, armor: [4, 10, 3], ships: [New Orleans, Astoria, Minneapolis, San Francisco, Quincy, Vincennes], reserve: [Tuscaloosa]}
  - {name: Portland class, side: allies, kind: cruiser, rule: SO-62, cost: 15, guns: [9, 9, 8, 6], secondary: [4, 4, 3], antiair: 6, armor: [4, 9, 3], abilities: [Flagship], ships: [Portland, Indianapolis]}
  - {name: Northampton class, side: allies, kind: cruiser, rule: SO-62, cost: 14, guns: [9, 9, 8, 6], secondary: [4, 4, 3], antiair: 6, armor: [4, 9, 3], ships: [Northampton, Chicago, Chester, Louisville], dates: {Chester: November, Louisville: December}, reserve: [Augusta]}
  - {name: Pensacola class, side: allies, kind: cruiser, rule: SO-62, cost: 13, guns: [10, 9, 8, 6], secondary: [4, 4, 3], antiair: 6, armor: [3, 9, 3], ships: [Pensacola, Salt Lake City]}
  - {name: Wichita class, side: allies, kind: cruiser, rule: SO-66, cost: 16, guns: [9, 9, 8, 6], secondary: [4, 4, 3], antiair: 7, armor: [5, 10, 3], reserve: [Wichita]}
  - {name: County class, side: allies, kind: cruiser, rule: SO-64, cost: 14, american: no, guns: [8, 8, 7, 6], secondary: [4, 4, 3], torpedoes: [2, 1, 1], antiair: 6, armor: [3, 9, 3], ships: [Australia, Canberra]}
  - {name: Cleveland class, side: allies, kind: cruiser, rule: SO-63, cost: 15, guns: [8, 7, 7, 6], secondary: [4, 4, 3], antiair: 8, armor: [4, 9, 3], abilities: [Radar Fire Control], ships: [Cleveland, Columbia, Montpelier, Denver], dates: {Cleveland: December, Columbia: December, Montpelier: January, Denver: February}}
  - {name: St. Louis class, side: allies, kind: cruiser, rule: SO-63, cost: 14, guns: [8, 7, 7, 6], antiair: 7, armor: [4, 9, 3], abilities: [Radar Fire Control], ships: [St. Louis, Helena]}
  - {name: Brooklyn class, side: allies, kind: cruiser, rule: SO-63, cost: 12, guns: [8, 7, 7, 6], antiair: 7, armor: [4, 9, 3], ships: [Brooklyn, Philadelphia, Savannah, Nashville, Phoenix, Boise, Honolulu]}
  - {name: Atlanta class, side: allies, kind: cruiser, rule: SO-63, cost: 13, guns: [7, 6, 6], torpedoes: [2, 1, 1], antiair: 8, armor: [3, 8, 3], abilities: [Antiair Specialist], ships: [Atlanta, Juneau, San Diego, San Juan]}
  - {name: Leander class, side: allies, kind: cruiser, rule: SO-64, cost: 11, american: no, guns: [7, 6, 6, 5], torpedoes: [2, 1, 1], antiair: 6, armor: [3, 9, 3], ships: [Leander, Achilles, Hobart, Perth]}
  - {name: Omaha class, side: allies, kind: cruiser, rule: SO-63, cost: 10, guns: [7, 6, 6, 5], torpedoes: [1, 1, 1], antiair: 6, armor: [3, 8, 3], ships: [Omaha, Milwaukee, Cincinnati, Raleigh, Detroit, Richmond, Concord, Trenton, Marblehead, Memphis]}
  # Japanese carriers
  - {name: Shokaku class, side: japan, kind: carrier, rule: SO-67, cost: 23, capital: yes, guns: [5, 5, 4], antiair: 7, armor: [4, 10, 4], squadrons: 3, abilities: [Expert Bomber, Expert Torpedoes], ships: [Shokaku, Zuikaku]}
  - {name: Hiyo class, side: japan, kind: carrier, rule: SO-67, cost: 18, capital: yes, guns: [5, 5, 4], antiair: 6, armor: [3, 9, 4], squadrons: 3, abilities: [Expert Bomber, Slow 1], ships: [Hiyo, Junyo]}
  - {name: Ryujo class, side: japan, kind: carrier, rule: SO-67, cost: 13, guns: [4, 3, 3], antiair: 6, armor: [2, 7, 3], squadrons: 2, ships: [Ryujo]}
  - {name: Zuiho class, side: japan, kind: carrier, rule: SO-67, cost: 13, guns: [4, 3, 3], antiair: 5, armor: [2, 7, 3], squadrons: 2, abilities: [Expert Dogfighter], ships: [Zuiho]}
  - {name: Ryuho class, side: japan, kind: carrier, rule: SO-67, cost: 12, guns: [4, 3, 3], antiair: 6, armor: [2, 7, 3], squadrons: 2, abilities: [Slow 1], ships: [Ryuho], dates: {Ryuho: December}}
  # Japanese battleships
  - {name: Yamato class, side: japan, kind: battleship, rule: SO-68, cost: 68, capital: yes, guns: [18, 17, 16, 15], secondary: [7, 7, 6, 5], antiair: 7, armor: [10, 16, 6], abilities: [Extended Range, Torpedo Defense, Flagship 2], ships: [Yamato, Musashi], dates: {Musashi: October}}
  - {name: Nagato class, side: japan, kind: battleship, rule: SO-68, cost: 48, capital: yes, guns: [16, 15, 14, 12], secondary: [7, 6, 5], antiair: 7, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 1, Flagship], ships: [Nagato, Mutsu]}
  - {name: Ise class, side: japan, kind: battleship, rule: SO-68, cost: 44, capital: yes, guns: [15, 14, 13, 11], secondary: [6, 5, 4], antiair: 6, armor: [8, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 1], ships: [Ise, Hyuga]}
  - {name: Fuso class, side: japan, kind: battleship, rule: SO-68, cost: 41, capital: yes, guns: [15, 14, 13, 11], secondary: [6, 5, 4], antiair: 6, armor: [7, 13, 5], abilities: [Extended Range, Torpedo Defense, Slow 2], ships: [Fuso, Yamashiro]}
  - {name: Kongo class, side: japan, kind: battleship, rule: SO-68, cost: 35, capital: yes, guns: [14, 13, 12, 11], secondary: [7, 6, 5], antiair: 7, armor: [6, 12, 5], abilities: [Extended Range], ships: [Kongo, Kirishima, Haruna, Hiei]}
  # Japanese cruisers and tenders
  - {name: Takao class, side: japan, kind: cruiser, rule: SO-69, cost: 20, guns: [10, 9, 9, 7], secondary: [4, 4, 3], torpedoes: [3, 2, 2, 1], antiair: 6, armor: [4, 9, 3], abilities: [Long Lance, Flagship], ships: [Takao, Atago, Maya, Chokai]}
  - {name: Myoko class, side: japan, kind: cruiser, rule: SO-69, cost: 20, guns: [10, 9, 9, 7], secondary: [4, 4, 3], torpedoes: [3, 2, 2, 1], antiair: 6, armor: [4, 9, 3], abilities: [Long Lance, Night Fighter], ships: [Myoko, Nachi, Haguro, Ashigara]}
  - {name: Mogami class, side: japan, kind: cruiser, rule: SO-69, cost: 19, guns: [10, 9, 9, 7], secondary: [4, 4, 3], torpedoes: [3, 2, 2, 1], antiair: 6, armor: [4, 9, 3], abilities: [Long Lance], ships: [Mogami, Suzuya, Kumano]}
  - {name: Tone class, side: japan, kind: cruiser, rule: SO-69, cost: 18, guns: [9, 8, 8, 6], secondary: [4, 4, 3], torpedoes: [3, 2, 2, 1], antiair: 7, armor: [4, 9, 3], abilities: [Long Lance], ships: [Tone, Chikuma]}
  - {name: Aoba class, side: japan, kind: cruiser, rule: SO-69, cost: 16, guns: [9, 8, 8, 6], torpedoes: [2, 2, 2, 1], antiair: 5, armor: [4, 8, 3], abilities: [Long Lance, Night Fighter], ships: [Aoba, Kinugasa]}
  - {name: Furutaka class, side: japan, kind: cruiser, rule: SO-69, cost: 15, guns: [9, 8, 8, 6], torpedoes: [2, 2, 2, 1], antiair: 5, armor: [3, 8, 3], abilities: [Long Lance], ships: [Furutaka, Kako]}
  - {name: Agano class, side: japan, kind: cruiser, rule: SO-70, cost: 15, guns: [7, 6, 6], torpedoes: [2, 2, 2, 1], antiair: 6, armor: [3, 8, 3], abilities: [Long Lance], ships: [Agano], dates: {Agano: December}}
  - {name: Sendai class, side: japan, kind: cruiser, rule: SO-70, cost: 14, guns: [6, 5, 5], torpedoes: [2, 2, 2, 1], antiair: 5, armor: [3, 8, 3], abilities: [Long Lance, Night Fighter], ships: [Sendai, Jintsu, Naka]}
  - {name: Nagara class, side: japan, kind: cruiser, rule: SO-70, cost: 14, guns: [6, 5, 5], torpedoes: [2, 2, 2, 1], antiair: 5, armor: [3, 8, 3], abilities: [Long Lance, Flagship], ships: [Nagara, Isuzu, Yura, Natori, Kinu, Abukuma]}
  - {name: Kuma class, side: japan, kind: cruiser, rule: SO-70, cost: 13, guns: [6, 5, 5], torpedoes: [2, 2, 2, 1], antiair: 4, armor: [3, 8, 3], abilities: [Long Lance], ships: [Kuma, Tama, Kitakami, Oi, Kiso]}
  - {name: Yubari class, side: japan, kind: cruiser, rule: SO-70, cost: 12, guns: [6, 5, 5], torpedoes: [2, 2, 1, 1], antiair: 5, armor: [2, 7, 3], abilities: [Long Lance], ships: [Yubari]}
  - {name: Tenryu class, side: japan, kind: cruiser, rule: SO-70, cost: 10, guns: [5, 4, 4], torpedoes: [2, 2, 1], antiair: 4, armor: [2, 7, 3], ships: [Tenryu, Tatsuta]}
  - {name: Chitose class, side: japan, kind: seaplane tender, rule: SO-67, cost: 14, guns: [4, 3, 3], antiair: 5, armor: [2, 8, 3], squadrons: 2, abilities: [Seaplane Detachments], ships: [Chitose, Chiyoda]}
  - {name: Nisshin class, side: japan, kind: seaplane tender, rule: SO-67, cost: 15, guns: [5, 4, 4], antiair: 5, armor: [2, 8, 3], squadrons: 2, abilities: [Seaplane Detachments], ships: [Nisshin]}
  # Destroyers, transports and submarines
  - {name: Fletcher, side: allies, kind: destroyer, cost: 9, guns: [4, 4, 3], torpedoes: [2, 2, 1], antiair: 5, depth charges: 5, armor: [2, 7, 2], abilities: [Stalwart]}
  - {name: Benson, side: allies, kind: destroyer, cost: 7, guns: [4, 4, 3], torpedoes: [2, 2, 1], antiair: 5, depth charges: 5, armor: [2, 7, 2]}
  - {name: Kagero, side: japan, kind: destroyer, cost: 13, guns: [5, 4, 4], torpedoes: [3, 2, 2, 1], antiair: 5, depth charges: 4, armor: [2, 7, 2], abilities: [Long Lance, Tokyo Express 2, Stalwart]}
  - {name: Fubuki, side: japan, kind: destroyer, cost: 11, guns: [5, 4, 4], torpedoes: [3, 2, 2, 1], antiair: 5, depth charges: 4, armor: [2, 7, 2], abilities: [Long Lance, Tokyo Express 2]}
  - {name: Troop transport, kind: auxiliary, cost: 5, speed: 1, antiair: 3, armor: [2, 6, 2], abilities: [Landing 5]}
  - {name: Transport, kind: auxiliary, cost: 4, speed: 1, antiair: 3, armor: [1, 4, 2], abilities: [Vital Cargo 7]}
  - {name: Gato, side: allies, kind: submarine, cost: 12, speed: 1, torpedoes: [3, 2, 2], armor: [4, 7, 2]}
  - {name: Junsen, side: japan, kind: submarine, cost: 14, speed: 1, torpedoes: [3, 2, 2], armor: [4, 7, 2], abilities: [Infiltrator]}
  - {name: Kaidai, side: japan, kind: submarine, cost: 12, speed: 1, torpedoes: [3, 2, 2], armor: [4, 7, 2]}
  # Aircraft
  - {name: Wildcat, side: allies, kind: fighter, cost: 7, guns: [3], antiair: 7, armor: [6, 8, 1], abilities: [Escort]}
  - {name: Airacobra, side: allies, kind: fighter, cost: 6, guns: [4], antiair: 6, armor: [6, 8, 1], abilities: [Land Fighter]}
  - {name: Dauntless, side: allies, kind: dive bomber, cost: 12, bombs: 9, armor: [5, 8, 1], abilities: [Press the Attack]}
  - {name: Avenger, side: allies, kind: torpedo bomber, cost: 12, torpedoes: [3], depth charges: 3, armor: [5, 7, 1], abilities: [Alternate Payload 7]}
  - {name: Hudson, side: allies, kind: patrol bomber, cost: 12, bombs: 6, torpedoes: [2], depth charges: 2, armor: [4, 6, 1]}
  - {name: Catalina, side: allies, kind: patrol bomber, cost: 14, bombs: 6, torpedoes: [2], depth charges: 2, armor: [4, 6, 1], abilities: [Loiter, Night Specialist]}
  - {name: Flying Fortress, side: allies, kind: patrol bomber, cost: 12, bombs: 8, depth charges: 2, armor: [5, 8, 1], abilities: [Hi-Level Bomber]}
  - {name: Zero, side: japan, kind: fighter, cost: 7, guns: [3], antiair: 7, armor: [6, 8, 1], abilities: [Escort]}
  - {name: Rufe, side: japan, kind: fighter, cost: 7, guns: [2], antiair: 6, armor: [5, 7, 1], abilities: [Sea Basing]}
  - {name: Val, side: japan, kind: dive bomber, cost: 12, bombs: 9, armor: [5, 8, 1], abilities: [Press the Attack]}
  - {name: Kate, side: japan, kind: torpedo bomber, cost: 12, torpedoes: [3], depth charges: 3, armor: [5, 7, 1], abilities: [Determined Attack]}
  - {name: Betty, side: japan, kind: patrol bomber, cost: 12, bombs: 6, torpedoes: [2], depth charges: 2, armor: [4, 6, 1]}
  - {name: Mavis, side: japan, kind: patrol bomber, cost: 14, bombs: 6, torpedoes: [2], depth charges: 2, armor: [4, 6, 1], abilities: [Loiter, Skilled Search]}
  - {name: Pete, side: japan, kind: floatplane, cost: 0, guns: [1], bombs: 4, antiair: 4, depth charges: 2, armor: [3, 6, 1], abilities: [Sea Basing]}
