# Rule numbers refer to docs/rules/coral-sea.md. "The blind game" there explains this scenario.
name: coral-sea-blind
title: Coral Sea, double blind
summary: Neither fleet can see the other. Search, weigh the reports, and strike first.
rules: coral-sea
sides:
  - {id: allies, name: Allies}
  - {id: japan, name: Japan}
options:
  air units: three
  scoring: majority

phases: 6
first to move: japan

# Each number is the least that one die must show, unless it is a count or a modifier.
blind:
  # Where the weather fronts begin (CS-76).
  fronts: [Coral Sea]
  front drifts on: 3
  weather modifier: -2
  # CS-73, CS-74. Scouts fly from carriers. The others are land bombers and submarines.
  areas to a scout: 3
  scouts find on: 1
  others find on: 5
  aircraft report in time on: 2
  submarines report in time on: 4
  # CS-80
  radio fix on: 5
  # CS-77
  bombing a force that rearms: 1
  attack finds on: 4
  report modifier: 1
  scouts report modifier: 5
  # For what is really there, the report on each face of a die. A dummy is as carriers (CS-75).
  reported as:
    carriers:    [ships, ships, cruisers, one carrier, carriers, carriers]
    one carrier: [ships, cruisers, cruisers, one carrier, one carrier, carriers]
    an oiler:    [ships, an oiler, one carrier, one carrier, carriers, carriers]
    cruisers:    [ships, small ships, cruisers, cruisers, one carrier, carriers]
    small ships: [ships, small ships, small ships, cruisers, one carrier, carriers]
    nothing:     [nothing, nothing, nothing, nothing, nothing, ships]

# Aircraft fly as far as the attack allowance would take a ship: one area (CS-73).
movement:
  area cost: 10
  attack allowance: 10
  dummy: 40
  ships under a marker: 3

combat:
  land bomber bonus: 2
  fighter bonus over port: 1
  unseen submarine bonus: 1
  screen modifier: -2
  destroyers in a screen: 3
  destroyer modifier: -1
  destroyers against a submarine: 2
  base knocked out on: 9
  flak hits up to: 3
  most rounds: 12
  air rounds: 2
  escorts shield bombers: yes
  carriers rearm: yes
  # CS-79
  steps lost by a wasted strike: 2

# Nobody searches for submarines in a blind game, so this table is not used.
search:
  found on: 7
  large group: 6
  submarine modifier: -1
  longest air search: 8

points:
  control: 1
  all areas: 5
  all areas lost: -5
  air unit lost: -1
  replacement: -1
  repair: -1
  unrepaired: 2

# Values are [gunnery, armor, MP]. A die picks among carriers in the order in which they stand here.
ship classes:
  - kind: carrier
    side: allies
    ships: [Yorktown, Lexington]
    full: [0, 10, 40]
    reduced: [0, 9, 30]
    loss: -3
    air: US carrier air
    air units: 3
  - kind: cruiser
    side: allies
    ships: [Minneapolis, New Orleans, Astoria, Portland, Australia, Chicago]
    full: [2, 10, 48]
    reduced: [1, 8, 36]
    loss: -2
  - kind: destroyer
    side: allies
    ships: [Morris, Anderson, Hammann, Russell, Phelps, Dewey, Farragut, Sims]
    full: [0, 8, 48]
    reduced: [0, 7, 36]
    loss: -1
  - kind: submarine
    side: allies
    ships: [S-42]
    full: [2, 8, 26]
    reduced: [1, 7, 20]
    loss: 0
  - kind: oiler
    side: allies
    ships: [Neosho]
    full: [0, 7, 40]
    reduced: [0, 6, 20]
    loss: -1
  - kind: light carrier
    side: japan
    ships: [Shoho]
    full: [0, 9, 40]
    reduced: [0, 7, 30]
    loss: -2
    air: Shoho air
    air units: 1
  - kind: carrier
    side: japan
    ships: [Shokaku, Zuikaku]
    full: [0, 9, 40]
    reduced: [0, 7, 30]
    loss: -3
    air: Japanese carrier air
    air units: 3
  - kind: cruiser
    side: japan
    ships: [Myoko, Haguro, Aoba, Kako]
    full: [2, 10, 48]
    reduced: [1, 8, 36]
    loss: -2
  - kind: destroyer
    side: japan
    ships: [Kikuzuki, Yuzuki, Mutsuki, Yayoi, Oite, Ariake, Yugure, Shigure, Shiratsuyu, Ushio]
    full: [0, 8, 48]
    reduced: [0, 7, 36]
    loss: -1
  - kind: transport
    side: japan
    ships: [Transports]
    full: [0, 7, 40]
    reduced: [0, 6, 20]
    loss: -1
  - kind: submarine
    side: japan
    ships: [RO-33]
    full: [2, 8, 26]
    reduced: [1, 7, 20]
    loss: 0
  - kind: oiler
    side: japan
    ships: [Toho Maru]
    full: [0, 7, 40]
    reduced: [0, 6, 20]
    loss: -1

air classes:
  US carrier air: {role: carrier air, full: 3, reduced: 2, range: 3, quality: 2}
  Japanese carrier air: {role: carrier air, full: 3, reduced: 1, range: 4, quality: 2}
  Shoho air: {role: carrier air, full: 2, reduced: 1, range: 4, quality: 3}
  Allied bomber: {role: bomber, full: 4, reduced: 2, range: 7, halved against ships: yes}
  Japanese bomber: {role: bomber, full: 6, reduced: 3, range: 10, halved against ships: yes}

# `search` is where a bomber searches until it is told otherwise.
land air:
  - {name: Moresby Bomber, type: Allied bomber, base: Port Moresby, search: Solomon Sea}
  - {name: Townsville Bomber, type: Allied bomber, base: Townsville, search: Coral Sea}
  - {name: Rabaul Bomber 1, type: Japanese bomber, base: Rabaul, search: Coral Sea}
  - {name: Rabaul Bomber 2, type: Japanese bomber, base: Rabaul, search: Guadalcanal}

# `sail` is what the first order form suggests.
forces:
  - name: TF 17
    port: Townsville
    ships: [Yorktown, Lexington, Minneapolis, New Orleans, Astoria, Portland,
            Morris, Anderson, Hammann, Russell, Phelps, Dewey, Farragut]
  - {name: Fuelling Group, port: Townsville, ships: [Neosho, Sims]}
  - {name: Australia, port: Cairns, ships: [Australia]}
  - {name: Chicago, port: Townsville, ships: [Chicago]}
  - {name: S-42, port: Port Moresby, ships: [S-42]}
  - {name: Dummy, port: Townsville, role: dummy}

  - name: Strike Force
    port: Rabaul
    ships: [Shokaku, Zuikaku, Myoko, Haguro, Mutsuki, Yayoi, Ariake, Yugure, Shigure, Shiratsuyu]
  - name: Landing Group
    port: Rabaul
    ships: [Kikuzuki, Yuzuki, Transports]
    sail: [Ontong Java, Guadalcanal]
  - {name: Fuelling Group, port: Rabaul, ships: [Toho Maru, Oite]}
  - {name: RO-33, port: Rabaul, ships: [RO-33]}
  - {name: Dummy, port: Rabaul, role: dummy}
  - {name: Covering Force, port: Rabaul, ships: [Shoho, Aoba, Kako, Ushio], arrives: after phase 1}

garrisons: []

landing:
  force: Landing Group
  transport: Transports
  base: Guadalcanal
  coastal approach: 0
  always ashore: [Engineer 1-3]
  at risk: [SNLF 4-3, Supplies]
  lost up to: 1

# A blind game has no wild card to sail, and no missions.
wild card: {carrier: Shoho, escorts: 2, real up to: 0}
missions: {}

# `hex` is a place's axial position on the grid that aircraft fly over, 100 miles to a hex.
# `at`, `label at` and `outline` are degrees east and north, and only draw the chart.
chart: [141.5, 172, -26, -1.5]
areas:
  - name: Solomon Sea
    scoring: yes
    adjacent: [Coral Sea, Guadalcanal, Ontong Java]
    hex: [-3, 1]
    at: [153, -8.6]
    label at: [151.9, -6.8]
    outline: [[146.3, -6.2], [148.3, -5.7], [151, -5.5], [152.2, -4.3], [154.7, -5.3], [156.5, -7],
              [155, -12], [150.5, -10.5], [148, -9.2], [146.3, -7.5]]
  - name: Coral Sea
    scoring: yes
    adjacent: [Solomon Sea, Guadalcanal, Brisbane, New Caledonia]
    hex: [-7, 2]
    at: [150.5, -14.3]
    label at: [152.3, -18]
    outline: [[142.6, -8.2], [144.5, -6.9], [146.3, -7.5], [148, -9.2], [150.5, -10.5], [155, -12],
              [158, -15.5], [156, -19.5], [146.8, -19.3], [145.3, -17], [143, -14.6], [142.5, -11]]
  - name: Guadalcanal
    scoring: yes
    adjacent: [Solomon Sea, Coral Sea, New Caledonia, Ontong Java]
    hex: [-6, 9]
    at: [161.3, -12.4]
    label at: [163.6, -7.3]
    outline: [[156.5, -7], [166.5, -5], [168, -15], [158, -15.5], [155, -12]]
  - name: Brisbane
    scoring: yes
    adjacent: [Coral Sea, New Caledonia]
    hex: [-14, 12]
    at: [154.6, -22.6]
    label at: [156.4, -25]
    outline: [[146.8, -19.3], [156, -19.5], [160.5, -28], [152.6, -28], [150.3, -23.5]]
  - name: New Caledonia
    scoring: yes
    adjacent: [Coral Sea, Guadalcanal, Brisbane]
    hex: [-9, 13]
    at: [161.5, -19]
    label at: [165.3, -24.6]
    outline: [[158, -15.5], [168, -15], [171.5, -28], [160.5, -28], [156, -19.5]]
  - name: Ontong Java
    adjacent: [Solomon Sea, Guadalcanal]
    hex: [3, 2]
    at: [158.5, -3.8]
    label at: [162.5, -2.6]
    outline: [[152.2, -4.3], [150, 4.5], [165, 4.5], [166.5, -5], [156.5, -7], [154.7, -5.3]]

bases:
  - name: Townsville
    side: allies
    airfields: 1
    hex: [-12, 5]
    at: [146.82, -19.26]
    on: [{area: Coral Sea}, {area: Brisbane}]
  - name: Cairns
    side: allies
    airfields: 1
    hex: [-10, 3]
    at: [145.77, -16.92]
    on: [{area: Coral Sea}, {area: Brisbane, extra cost: 2, along the coast of: Coral Sea}]
  - name: Port Moresby
    side: allies
    airfields: 2
    hex: [-5, 0]
    at: [147.15, -9.48]
    on: [{area: Coral Sea}]
  - name: Rabaul
    side: japan
    airfields: 2
    hex: [-1, 1]
    at: [152.18, -4.2]
    on: [{area: Solomon Sea}, {area: Ontong Java}]
  - name: Buna
    side: japan
    airfields: 2
    hex: [-5, 1]
    at: [148.4, -8.67]
    on: [{area: Solomon Sea}]
  - name: Guadalcanal
    side: japan
    port: no
    airfields: 1
    hex: [-3, 7]
    at: [160.05, -9.43]
    on: [{area: Guadalcanal}]

contact names: [Able, Baker, Dog, Easy, Fox, George, How, Item, Jig, King, Love, Mike, Nan, Oboe,
                Peter, Queen, Roger, Sugar, Tare, Uncle, Victor, William, Yoke, Zebra, Kite, Tern,
                Heron, Crane, Finch, Gull, Hawk, Ibis, Jay, Lark, Owl, Petrel, Quail, Raven, Swift,
                Wren, Skua, Egret, Plover, Snipe, Teal, Rook, Auk, Loon]
