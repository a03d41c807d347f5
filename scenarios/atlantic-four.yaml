name: atlantic-four
title: Battle of the Atlantic, for four
summary: The Battle of the Atlantic with a player for each power, in two partnerships.
sides:
  - {id: commonwealth, name: Commonwealth}
  - {id: germany, name: Germany}
  - {id: usa, name: USA}
  - {id: italy, name: Italy}
players: {commonwealth: commonwealth, usa: usa, germany: germany, italy: italy}

# From here on, atlantic.yaml and atlantic-four.yaml are the same.
# Rule numbers refer to docs/rules/atlantic.md, which marks the numbers that are our stand-ins.
rules: atlantic
options: {fog: on, oil: off, gas: off, turns per exchange: 1}

# Turn 1 is Sep/Oct 1939, 3 is Jan/Feb 1940, 9 1941, 15 1942, 21 1943, 27 1944 and 33 1945.
calendar: {first year: 1939, first season: 5, turns: 36, rounds: 3}
initiative: {marker: -1, farthest: 2, surprise: 1}   # a marker below 0 favours the Axis

victory:
  par: 10
  most points: 5
  allied major: 75
  axis major: -25
  allied minor: 50
  axis minor: 0

weather:
  # The highest die that is fine, and that is poor, from Jan/Feb on. Anything higher is a storm.
  seasons: [[0, 7], [3, 7], [8, 9], [10, 10], [5, 9], [3, 8]]
  short turn per storm: 3

# Air missions are halved in play (AT-50).
air missions: {naval: 2, combined: 3, idle: 1, pass: 0}

search:
  highest box: 4
  bad weather: -1
  naval bomber: 1
  long range carrier planes from: 1943
  convoy points per bonus: 10
  farther area: -2
  bouts: 3
  odds against: 2

# A submarine that sails gets no higher than `arrival box`. One that stays on station fights next turn
# in a line, whose attack gains columns for each boat after the first, and goes home (AT-108 to AT-110).
# Without this line, submarines move and stay at sea as ships do.
patrol lines: {arrival box: 1, columns per boat: 2}
# A line is located on a die up to `per boat` for each boat (AT-111). Without this line, none is.
direction finding: {per boat: 1, doubled from turn: 21}

surprise: {avoid: 4, type: 4, target: 3, column: 2, air combat: 2}

combat:
  columns: [1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50]   # the least factors for columns 1 to 12
  multipliers: [[1, 2], [2, 3], [5, 4], [8, 5]]           # [least ships, multiplier]
  results: ["", A, AA, D, DA, DAA, XA, XAA, XDA, XDAA, XDAAA]
  overflow: 6
  convoy ship: 3
  convoy sunk: {X: 3, D: 1, A: 0}
  better cruisers from: 1942
  armed convoys from: 1942
  convoy points per asw: 5
  air asw doubled from: 1943
  bomber aborted on: 7
  bomber destroyed on: 10
  anti aircraft per factor: 5
  asw per column: 2   # of a close escort, off any attack but from the air (AT-112); without this, none

production:
  convoy point: {cost: 1, turns: 2}
  pilot: {cost: 2, turns: 3}
  scrapping age: 3
  better planes from: 1942

fuel:
  oil per usable: 2
  quarters per oil: 20    # a ship or a quickly built plane takes 2 quarters, another plane 4
  quick plane turns: 2
  most oil saved: 1
  gas per oil: 5
  first gas: 10
  least gas: 4
  most gas: 12
  gas costs: {naval: 4, combined: 2}

us entry:
  escorts: {US East Coast: 10, North Atlantic: 12}
  most escorts: 5
  armed merchantmen: 14
  build points from: 15
  most build points: 2
  convoy points if attacked: 2   # for each turn before it could declare war itself (AT-113)

declarations:
  - {by: italy, against: commonwealth, usual: 6}
  - {by: commonwealth, against: italy, first turn: 6}
  - {by: germany, against: usa}
  - {by: italy, against: usa}
  - {by: usa, against: germany, first turn: 16, usual: 16}

britain: {port: Liverpool, areas: [Faeroes Gap, Bay of Biscay, North Sea]}
america: {port: New York, areas: [US East Coast]}
resources:
  - {name: Canada, count: 3, areas: [Canadian Coast]}
  - {name: Trinidad, count: 1, areas: [Caribbean, Mouths of the Amazon], oil: yes}
  - {name: British Guiana, count: 1, areas: [Mouths of the Amazon]}
  - {name: Venezuela, count: 3, areas: [Caribbean], oil: yes}
  - {name: Southern Africa, count: 3, areas: [Cape Basin]}
  - {name: the Pacific, count: 6, areas: [Cape Basin]}
  - {name: the Congo, count: 1, areas: [Gulf of Guinea], first turn: 6}
american resources: {name: the USA, count: 5, areas: [US East Coast], first turn: 6}
american oil: {name: Venezuela, count: 3, areas: [Caribbean], oil: yes}

# `cost` has a figure for each building cycle, and `turns` is the length of one. Low defence is good.
classes:
  - {name: 1939 submarine, kind: submarine, item: submarine, attack: 3, defence: 7, move: 5, range: 4, cost: [1, 1], turns: 2}
  - {name: 1941 submarine, kind: submarine, item: submarine, attack: 4, defence: 6, move: 5, range: 5, cost: [1, 1], turns: 2}
  - {name: 1943 submarine, kind: submarine, item: submarine, attack: 5, defence: 5, move: 6, range: 6, cost: [1, 2], turns: 2}
  - {name: Italian submarine, kind: submarine, item: submarine, attack: 2, defence: 7, move: 5, range: 4, cost: [1, 1], turns: 2}
  - {name: cruiser, kind: cruiser, item: cruiser, attack: 2, defence: 7, anti aircraft: 1, asw: 1, move: 6, range: 4, cost: [1, 1], turns: 4}
  - {name: raider, kind: cruiser, attack: 4, defence: 6, anti aircraft: 1, asw: 1, move: 5, range: 6, cost: [1, 2], turns: 4}
  - {name: old battleship, kind: battleship, attack: 6, defence: 4, anti aircraft: 1, move: 4, range: 3, cost: [1, 2], turns: 6}
  - {name: fast battleship, kind: battleship, attack: 6, defence: 4, anti aircraft: 2, move: 6, range: 4, cost: [2, 2], turns: 6}
  - {name: new battleship, kind: battleship, attack: 8, defence: 2, anti aircraft: 3, move: 6, range: 4, cost: [2, 3], turns: 6}
  - {name: light carrier, kind: carrier, item: light carrier, defence: 8, anti aircraft: 1, move: 4, range: 4, cost: [1, 1], turns: 4}
  - {name: fleet carrier, kind: carrier, defence: 5, anti aircraft: 2, move: 6, range: 4, cost: [2, 2], turns: 6}
  - {name: 1939 escort, kind: escort, item: escort, asw: 2, defence: 8, anti aircraft: 1, move: 4, range: 4, cost: [2], turns: 3}
  - {name: 1941 escort, kind: escort, item: escort, asw: 3, defence: 8, anti aircraft: 1, move: 4, range: 4, cost: [2], turns: 3}
  - {name: 1943 escort, kind: escort, item: escort, asw: 4, defence: 8, anti aircraft: 1, move: 4, range: 4, cost: [2], turns: 3}
  - {name: transport, kind: transport, defence: 8, move: 4, range: 4, cost: [2, 2], turns: 3}
  - {name: fighter, kind: fighter, item: fighter, air: 5, box: 1, cost: [2], turns: 2}
  - {name: coastal bomber, kind: naval bomber, item: coastal bomber, strike: 2, air: 1, box: 2, cost: [2], turns: 2}
  - {name: flying boat, kind: naval bomber, item: flying boat, strike: 3, air: 2, box: 3, cost: [3], turns: 3}
  - {name: ocean bomber, kind: naval bomber, item: ocean bomber, strike: 4, air: 2, box: 4, cost: [4], turns: 4}
  - {name: land bomber, kind: land bomber, item: land bomber, strike: 1, air: 2, box: 2, cost: [3], turns: 3}
  - {name: light carrier plane, kind: carrier plane, item: light carrier plane, strike: 1, air: 2, cost: [0], turns: 2}
  - {name: carrier plane, kind: carrier plane, item: carrier plane, strike: 2, air: 3, search: 1, cost: [1], turns: 2}

# A power's `pool` has a unit for each year listed, or else one for each year of the war.
# A * marks a ship in the Transfer Pool that takes a building cycle to arrive.
powers:
  commonwealth:
    name: Commonwealth
    article: the
    adjective: British
    at war: yes
    home port: Liverpool
    income: [2, 4, 6, 6, 4, 2, 2]
    actions: [naval, combined, combined]
    combined moves: 2
    nations: [Britain, Canada]
    warships from: 1940
    ships:
      light carrier: [Argus, Eagle, Hermes]
      fleet carrier: [Formidable, Victorious]
      old battleship: [Iron Duke, Resolution, Revenge, Valiant]
      fast battleship: [Hood]
      new battleship: [Anson, Howe, King George V]
      cruiser: [Birmingham, Cornwall, Devonshire, Edinburgh, Exeter, Fiji, Frobisher, Hawkins, Kenya,
        Liverpool, London, Mauritius, Sheffield, Suffolk, Sussex, York]
      transport: [Troopship]
    pool:
      - {name: Escort, class: 1939 escort, years: [1939, 1939, 1940, 1940]}
      - {name: Escort, class: 1941 escort, years: [1941, 1941, 1942, 1942]}
      - {name: Escort, class: 1943 escort, years: [1943, 1943, 1944, 1944, 1945, 1945], nation: Canada}
      - {name: Colony, class: cruiser, years: [1941, 1942, 1943, 1944, 1945]}
      - {name: Activity, class: light carrier, years: [1941, 1942, 1943, 1944, 1945]}
      - {name: Blenheim, class: fighter}
      - {name: Beaufort, class: coastal bomber}
      - {name: Sunderland, class: flying boat}
      - {name: Warwick, class: ocean bomber}
      - {name: Wellington, class: land bomber}
    transfer pool: [Eagle, Formidable*, Hermes, Victorious*, Hood, Iron Duke*, King George V*,
      Resolution, Revenge, Valiant, Cornwall, Edinburgh, Exeter, Frobisher, Kenya*, Liverpool, London,
      Mauritius*, Sheffield, Suffolk, Troopship]
    reserve: [Beaufort 1939, Blenheim 1939]
    spiral:
      - {turn: 2, convoy points: 4}
      - {turn: 4, transfer pool: [Anson*, Howe*]}
      - {turn: 5, convoy points: 8}
      - {turn: 6, convoy points: 4}
    forces:
      - {name: Western Escorts, units: [Birmingham, Devonshire, Fiji], patrol: Faeroes Gap}
      - {name: Biscay Escorts, units: [Argus, Hawkins, Sussex, York], port: Plymouth, patrol: Bay of Biscay}
    convoy points: 70
    routes:
      - {name: Canada, points: 3, sail: [Canadian Coast, North Atlantic, Faeroes Gap]}
      - {name: Lend-Lease, points: 5, sail: [US East Coast, North Atlantic, Faeroes Gap]}
      - {name: West Indies, points: 4, sail: [Caribbean, US East Coast, North Atlantic, Faeroes Gap]}
      - {name: Guiana, points: 1, sail: [Mouths of the Amazon, Cape Verde Basin, Cape St Vincent, Bay of Biscay]}
      - {name: Cape, points: 8, sail: [Cape Basin, Gulf of Guinea, Cape Verde Basin, Cape St Vincent, Bay of Biscay]}
    build: [repair, complete, convoy point, convoy point, escort, convoy point, convoy point]
  usa:
    name: USA
    article: the
    adjective: American
    home port: Norfolk
    income: [0, 2, 4, 6, 5, 4, 4]
    actions: [naval, combined, combined]
    neutral actions: [combined, combined, combined]
    combined moves: 2
    warships from: 1940
    ships:
      light carrier: [Langley]
      fleet carrier: [Ranger]
      old battleship: [Arkansas, New York, Texas, Wyoming]
      cruiser: [Augusta, Quincy, Tuscaloosa, Vincennes, Wichita]
    pool:
      - {name: US Escort, class: 1941 escort, years: [1941, 1941, 1942, 1942]}
      - {name: US Escort, class: 1943 escort, years: [1943, 1943, 1944, 1944, 1945, 1945]}
      - {name: Cleveland, class: cruiser, years: [1941, 1942, 1943, 1944, 1945]}
      - {name: Bogue, class: light carrier, years: [1941, 1942, 1943, 1944, 1945]}
      - {name: Warhawk, class: fighter}
      - {name: Hudson, class: coastal bomber}
      - {name: Catalina, class: flying boat}
      - {name: Liberator, class: ocean bomber}
      - {name: Bolo, class: land bomber}
    transfer pool: [Langley*, Ranger, Arkansas, New York, Texas, Wyoming*, Augusta, Quincy,
      Tuscaloosa, Vincennes, Wichita]
    convoy points: 7
    routes:
      - {name: US oil, points: 3, sail: [Caribbean, US East Coast]}
    build: [repair, complete, escort, convoy point]
  germany:
    name: Germany
    adjective: German
    at war: yes
    home port: Kiel
    income: [2, 3, 4, 4, 3, 2, 2]
    actions: [combined, idle, idle]
    naval a year: 2
    combined moves: 1
    ships:
      fleet carrier: [Graf Zeppelin]
      fast battleship: [Gneisenau, Scharnhorst]
      new battleship: [Bismarck, Tirpitz]
      raider: [Deutschland, Graf Spee]
      cruiser: [Admiral Blucher, Admiral Hipper, Prinz Eugen]
    pool:
      - {name: U-boat, class: 1939 submarine, years: [1939, 1939, 1939, 1939, 1939, 1939, 1939, 1939, 1940, 1940, 1940]}
      - {name: U-boat, class: 1941 submarine, years: [1941, 1941, 1941, 1942, 1942, 1942]}
      - {name: U-boat, class: 1943 submarine, years: [1943, 1943, 1943, 1944, 1944, 1944]}
      - {name: Messerschmitt, class: fighter}
      - {name: Heinkel, class: coastal bomber}
      - {name: Dornier, class: flying boat}
      - {name: Condor, class: ocean bomber}
      - {name: Junkers, class: land bomber}
    transfer pool: [Graf Zeppelin*, Gneisenau, Scharnhorst, Tirpitz*, Admiral Blucher, Admiral Hipper,
      Deutschland, Graf Spee, Prinz Eugen*]
    reserve: [Messerschmitt 1939, Dornier 1939]
    spiral:
      - {turn: 2, hulls: [U-boat 3, U-boat 4]}
      - {turn: 5, transfer pool: [Bismarck]}
    forces:
      - {name: Wolf Pack, units: [U-boat 1, U-boat 2]}
    build: [repair, complete, submarine, submarine]
  italy:
    name: Italy
    adjective: Italian
    home port: La Spezia
    income: [1, 2, 2, 2, 1, 0, 0]
    actions: [naval, combined, combined]
    neutral actions: [pass, pass, pass]
    combined moves: 1
    pool:
      - {name: Marconi, class: Italian submarine, years: [1939, 1939, 1939, 1939, 1939, 1939]}
      - {name: Macchi, class: fighter}
      - {name: Sparviero, class: coastal bomber}
      - {name: Airone, class: flying boat}
      - {name: Piaggio, class: ocean bomber}
      - {name: Cicogna, class: land bomber}
    hulls: [Marconi 4]
    forces:
      - {name: Betasom, units: [Marconi 1, Marconi 2, Marconi 3]}
    build: [repair, complete, submarine]

ports:
  - {name: Scapa Flow, power: commonwealth, areas: [North Sea, Faeroes Gap], at: [-3.1, 58.9]}
  - {name: Liverpool, power: commonwealth, areas: [Faeroes Gap, Bay of Biscay], at: [-3, 53.4]}
  - {name: Plymouth, power: commonwealth, areas: [North Sea, Bay of Biscay], at: [-4.1, 50.4]}
  - {name: Gibraltar, power: commonwealth, areas: [Cape St Vincent], at: [-5.4, 36.1]}
  - {name: Halifax, power: commonwealth, areas: [Canadian Coast, US East Coast], at: [-63.6, 44.6]}
  - {name: St John's, power: commonwealth, areas: [Canadian Coast], at: [-52.7, 47.6]}
  - {name: Bermuda, power: commonwealth, areas: [US East Coast], at: [-64.8, 32.3]}
  - {name: Kingston, power: commonwealth, areas: [Caribbean], at: [-76.8, 18]}
  - {name: Trinidad, power: commonwealth, areas: [Caribbean, Mouths of the Amazon], at: [-61.4, 10.6]}
  - {name: Georgetown, power: commonwealth, areas: [Mouths of the Amazon], at: [-58.2, 6.8]}
  - {name: Freetown, power: commonwealth, areas: [Cape Verde Basin, Gulf of Guinea], at: [-13.2, 8.5]}
  - {name: Lagos, power: commonwealth, areas: [Gulf of Guinea], at: [3.4, 6.4]}
  - {name: Cape Town, power: commonwealth, areas: [Cape Basin], at: [18.4, -33.9]}
  - {name: Norfolk, power: usa, areas: [US East Coast], at: [-76.3, 36.9]}
  - {name: New York, power: usa, areas: [US East Coast], at: [-74, 40.7]}
  - {name: Reykjavik, power: usa, areas: [Norwegian Sea, Denmark Strait, Faeroes Gap], at: [-21.9, 64.1], first turn: 9}
  - {name: Greenland, power: usa, areas: [Denmark Strait], at: [-43.5, 60.4], first turn: 9}
  - {name: Panama, power: usa, areas: [Caribbean], at: [-79.9, 9.3], country: Central America}
  - {name: Recife, power: usa, areas: [Mouths of the Amazon, South Atlantic], at: [-34.9, -8.1], country: Brazil}
  - {name: Brest, power: germany, areas: [Bay of Biscay], at: [-4.5, 48.4], first turn: 6, last turn: 28}
  - {name: Bordeaux, power: germany, areas: [Bay of Biscay], at: [-0.6, 44.8], first turn: 6, last turn: 28}
  - {name: Kiel, power: germany, areas: [Baltic, North Sea], at: [10.1, 54.3]}
  - {name: Copenhagen, power: germany, areas: [Baltic, North Sea], at: [12.6, 55.7], first turn: 2}
  - {name: Rotterdam, power: germany, areas: [North Sea], at: [4.5, 52.2], first turn: 6, last turn: 28}
  - {name: Antwerp, power: germany, areas: [North Sea], at: [4.2, 50.9], first turn: 6, last turn: 28}
  - {name: La Spezia, power: italy, areas: [Cape St Vincent], at: [9.8, 44.1], off the map: yes}

# Points are [east, north] in degrees. `at` is where an area's lanes meet.
chart: [-92, 26, -38, 72]
areas:
  - name: Baltic
    short: Baltic
    next to: [North Sea]
    closed to: allies
    at: [19, 57]
    label at: [20, 59.5]
    outline: [[9, 59.5], [14, 62], [20, 67], [26, 67], [26, 54], [10, 53], [9.5, 56]]
  - name: North Sea
    short: North Sea
    next to: [Baltic, Norwegian Sea, Faeroes Gap, Bay of Biscay]
    at: [3, 56.3]
    label at: [4, 60.9]
    outline: [[-2, 62], [7, 62], [9, 59.5], [9.5, 56], [10, 53], [4, 50], [-3, 48.5], [-4, 50.6], [-3, 54], [-4, 58]]
  - name: Norwegian Sea
    short: Norway
    next to: [North Sea, Faeroes Gap, Denmark Strait]
    at: [-3, 66]
    label at: [-2, 70]
    outline: [[-21, 64.3], [-2, 62], [7, 62], [22, 69], [22, 72], [-19, 72]]
  - name: Denmark Strait
    short: Iceland
    next to: [Norwegian Sea, Faeroes Gap, North Atlantic, Canadian Coast]
    at: [-32, 61]
    label at: [-32, 66.5]
    outline: [[-44, 55], [-28, 56], [-21, 64.3], [-19, 72], [-30, 72], [-45, 61]]
  - name: Faeroes Gap
    short: Faeroes
    next to: [North Sea, Norwegian Sea, Denmark Strait, North Atlantic, Bay of Biscay]
    at: [-15, 56]
    label at: [-14.5, 61.6]
    outline: [[-28, 56], [-21, 64.3], [-2, 62], [-4, 58], [-3, 54], [-8, 52.5], [-24, 50.5]]
  - name: Bay of Biscay
    short: Biscay
    next to: [North Sea, Faeroes Gap, North Atlantic, Cape St Vincent]
    at: [-11.5, 46]
    label at: [-20.5, 43.2]
    outline: [[-24, 50.5], [-8, 52.5], [-3, 54], [-4, 50.6], [-3, 48.5], [1, 45], [-2, 42.5], [-8, 42], [-24, 41.5]]
  - name: North Atlantic
    short: Atlantic
    next to: [Denmark Strait, Faeroes Gap, Bay of Biscay, Cape St Vincent, Central Atlantic, US East Coast, Canadian Coast]
    at: [-36, 47]
    label at: [-37, 37.5]
    outline: [[-44, 55], [-28, 56], [-24, 50.5], [-24, 41.5], [-29, 35], [-50, 35], [-48, 42]]
  - name: Canadian Coast
    short: Canada
    where: off the
    next to: [Denmark Strait, North Atlantic, US East Coast]
    at: [-50.5, 52]
    label at: [-55, 58.5]
    outline: [[-48, 42], [-44, 55], [-45, 61], [-50, 65], [-66, 65], [-66, 58], [-72, 48], [-64, 44.8]]
  - name: US East Coast
    short: Hatteras
    where: off the
    next to: [Canadian Coast, North Atlantic, Central Atlantic, Caribbean]
    at: [-67, 36.5]
    label at: [-72.5, 28.6]
    outline: [[-64, 44.8], [-48, 42], [-50, 35], [-60, 26], [-81, 26.5], [-83, 33], [-72, 45]]
  - name: Cape St Vincent
    short: Gibraltar
    south: yes
    where: "off"
    next to: [Bay of Biscay, North Atlantic, Central Atlantic, Cape Verde Basin]
    at: [-14.5, 35]
    label at: [-24.5, 31]
    outline: [[-24, 41.5], [-8, 42], [-5.6, 37], [-5.6, 34], [-12, 25], [-31, 25], [-29, 35]]
  - name: Central Atlantic
    short: Sargasso
    south: yes
    next to: [North Atlantic, US East Coast, Caribbean, Mouths of the Amazon, Cape Verde Basin, Cape St Vincent]
    at: [-44, 26]
    label at: [-47.5, 20.5]
    outline: [[-50, 35], [-29, 35], [-31, 25], [-36, 14], [-55, 16], [-60, 26]]
  - name: Caribbean
    short: Caribbean
    south: yes
    next to: [US East Coast, Central Atlantic, Mouths of the Amazon]
    at: [-67.5, 15]
    label at: [-77, 13]
    outline: [[-81, 26.5], [-60, 26], [-55, 16], [-61.4, 10.4], [-70, 8], [-77, 7.5], [-79.5, 9.1], [-82, 8.7], [-86, 13], [-92, 17], [-92, 31], [-83, 33]]
  - name: Mouths of the Amazon
    short: Amazon
    south: yes
    where: off the
    next to: [Caribbean, Central Atlantic, Cape Verde Basin, South Atlantic]
    at: [-45, 7.5]
    label at: [-38, 0.5]
    outline: [[-55, 16], [-36, 14], [-24, -2], [-35, -8], [-55, -3], [-61.4, 10.4]]
  - name: Cape Verde Basin
    short: Verde
    south: yes
    next to: [Cape St Vincent, Central Atlantic, Mouths of the Amazon, Gulf of Guinea]
    at: [-21.5, 12]
    label at: [-27, 19]
    outline: [[-31, 25], [-12, 25], [-10, 12], [-13, 8.4], [-24, -2], [-36, 14]]
  - name: Gulf of Guinea
    short: Guinea
    south: yes
    next to: [Cape Verde Basin, South Atlantic, Cape Basin]
    at: [-5, -4]
    label at: [3, 1.5]
    outline: [[-13, 8.4], [-10, 12], [10, 8], [15, -6], [14, -15], [-6, -17], [-24, -2]]
  - name: South Atlantic
    short: Brazil
    south: yes
    next to: [Mouths of the Amazon, Gulf of Guinea, Cape Basin]
    at: [-24, -20]
    label at: [-28, -30]
    outline: [[-24, -2], [-6, -17], [-10, -38], [-60, -38], [-50, -20], [-35, -8]]
  - name: Cape Basin
    short: Cape
    south: yes
    next to: [Gulf of Guinea, South Atlantic]
    at: [7, -27]
    label at: [2, -34]
    outline: [[-6, -17], [14, -15], [26, -28], [26, -38], [-10, -38]]
