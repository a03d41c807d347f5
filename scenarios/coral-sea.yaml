# Rule numbers refer to docs/rules/coral-sea.md, which marks the numbers that are our stand-ins.
name: coral-sea
title: Coral Sea 1942
summary: Six phases of carriers, land bombers, submarines and bluff, for five sea areas.
rules: coral-sea
sides:
  - {id: allies, name: Allies}
  - {id: japan, name: Japan}
options:
  air units: three
  scoring: majority

phases: 6
first to move: japan

movement:
  area cost: 5
  attack allowance: 10
  dummy: 48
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
  # Carriers strike in this many rounds, and until then guns fire only by order or after a night
  # move. With 0, aircraft are never spent and guns fire in every round (CS-66, CS-67).
  air rounds: 2
  bombing a force that closes: 1
  # Fighters must deal with the escorts before they reach the bombers (CS-31).
  escorts shield bombers: yes
  # A force that has flown a strike misses the first strike of its next battle (CS-68).
  carriers rearm: yes
  # So many air units lose a step when carriers strike at a dummy (CS-79).
  steps lost by a wasted strike: 2
  # For an unseen submarine that intercepts (CS-70).
  ambush bonus: 3
  # A dummy that only land bombers have met sails on, and can still draw ships (CS-71).
  dummies outlast bombers: yes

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
  mission: 3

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
    ships: [Minneapolis, New Orleans, Astoria, Portland, Chester, Canberra, Australia, Chicago]
    full: [2, 10, 48]
    reduced: [1, 8, 36]
    loss: -2
  - kind: destroyer
    side: allies
    ships: [Morris, Anderson, Hammann, Russell, Phelps, Dewey, Farragut, Aylwin, Monaghan, Sims]
    full: [0, 8, 48]
    reduced: [0, 7, 36]
    loss: -1
  - kind: submarine
    side: allies
    ships: [S-42]
    full: [2, 8, 26]
    reduced: [1, 7, 20]
    loss: 0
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
    ships: [Myoko, Haguro, Aoba, Kako, Kinugasa, Furutaka]
    full: [2, 10, 48]
    reduced: [1, 8, 36]
    loss: -2
  - kind: destroyer
    side: japan
    ships: [Kikuzuki, Yuzuki, Mutsuki, Yayoi, Mochizuki, Oite, Asanagi,
            Ariake, Yugure, Shigure, Shiratsuyu, Ushio]
    full: [0, 8, 48]
    reduced: [0, 7, 36]
    loss: -1
  - kind: transport
    side: japan
    ships: [Transports]
    full: [0, 7, 30]
    reduced: [0, 6, 20]
    loss: -1
  - kind: submarine
    side: japan
    ships: [RO-33, RO-34]
    full: [2, 8, 26]
    reduced: [1, 7, 20]
    loss: 0

air classes:
  US carrier air: {role: carrier air, full: 3, reduced: 2, range: 3, quality: 2}
  Japanese carrier air: {role: carrier air, full: 3, reduced: 1, range: 4, quality: 2}
  Shoho air: {role: carrier air, full: 2, reduced: 1, range: 4, quality: 3}
  Allied fighter: {role: fighter, full: 3, reduced: 2, range: 2, quality: 1}
  Allied bomber: {role: bomber, full: 4, reduced: 2, range: 7, halved against ships: yes}
  Japanese bomber: {role: bomber, full: 6, reduced: 3, range: 10, halved against ships: yes}

land air:
  - {name: Moresby Fighter, type: Allied fighter, base: Port Moresby}
  - {name: Moresby Bomber, type: Allied bomber, base: Port Moresby}
  - {name: Cairns Bomber, type: Allied bomber, base: Cairns}
  - {name: Townsville Bomber, type: Allied bomber, base: Townsville}
  - {name: Rabaul Bomber 1, type: Japanese bomber, base: Rabaul}
  - {name: Rabaul Bomber 2, type: Japanese bomber, base: Rabaul}
  - {name: Kwajalein Bomber, type: Japanese bomber, base: Kwajalein}

# `sail` and `return to` are what the first order form suggests.
forces:
  - name: TF 17
    port: Pearl Harbor
    ships: [Yorktown, Astoria, Portland, Chester, Morris, Anderson, Hammann, Russell, Sims]
    sail: [Fiji]
    return to: Townsville
  - name: TF 11
    port: Pearl Harbor
    ships: [Lexington, Minneapolis, New Orleans, Phelps, Dewey, Farragut, Aylwin, Monaghan]
    sail: [Fiji]
    return to: Townsville
  - {name: Canberra, port: Port Moresby, ships: [Canberra]}
  - {name: Australia, port: Cairns, ships: [Australia]}
  - {name: Chicago, port: Townsville, ships: [Chicago]}
  - {name: S-42, port: Townsville, ships: [S-42]}
  - {name: Dummy, port: Cairns, role: dummy}

  - name: Landing Group
    port: Rabaul
    ships: [Kikuzuki, Yuzuki, Transports]
    sail: [Ontong Java, Guadalcanal]
  - {name: Wild Card, port: Rabaul, ships: [Mutsuki, Yayoi], role: wild card}
  - {name: Rabaul Flotilla, port: Rabaul, ships: [Mochizuki, Oite, Asanagi]}
  - {name: Dummy, port: Rabaul, role: dummy}
  - name: Strike Force
    port: Rabaul
    ships: [Shokaku, Zuikaku, Myoko, Haguro, Ariake, Yugure, Shigure, Shiratsuyu]
    arrives: after phase 1
  - {name: Covering Force, port: Rabaul, ships: [Shoho, Aoba, Kako, Ushio], arrives: after phase 1}
  - {name: RO-33, port: Rabaul, ships: [RO-33], arrives: after phase 1}
  - {name: RO-34, port: Rabaul, ships: [RO-34], arrives: after phase 1}
  - {name: Cruiser Division, port: Rabaul, ships: [Kinugasa, Furutaka], arrives: with all areas}

garrisons:
  - {name: Infantry 6-3, base: Port Moresby}

landing:
  force: Landing Group
  transport: Transports
  base: Guadalcanal
  coastal approach: 3
  always ashore: [Engineer 1-3]
  at risk: [SNLF 4-3, Supplies]
  lost up to: 1

wild card:
  carrier: Shoho
  escorts: 2
  real up to: 2

# A mission's target must be a unit's first, and the mission counts only if it succeeds (CS-69).
binding missions: yes

# One mission for each face of a die.
missions:
  allies:
    - {kind: airstrike, bases: [Guadalcanal]}
    - {kind: defend, bases: [Townsville]}
    - {kind: claim}
    - {kind: airstrike, bases: [Buna, Rabaul]}
    - {kind: defend, bases: [Port Moresby]}
    - {kind: claim}
  japan:
    - {kind: claim}
    - {kind: airstrike, bases: [Port Moresby]}
    - {kind: airstrike, bases: [Cairns]}
    - {kind: defend, bases: [Guadalcanal]}
    - {kind: airstrike, bases: [Townsville]}
    - {kind: claim}

# `hex` is a place's axial position on the grid that aircraft fly over, 100 miles to a hex.
# `at`, `label at` and `outline` are degrees east and north, and only draw the chart.
chart: [141.5, 180.5, -27.5, 2.5]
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
    adjacent: [Solomon Sea, Coral Sea, New Caledonia, Ontong Java, Ellice]
    hex: [-6, 9]
    at: [161.3, -12.4]
    label at: [163.6, -7.3]
    outline: [[156.5, -7], [166.5, -5], [168, -15], [158, -15.5], [155, -12]]
  - name: Brisbane
    scoring: yes
    adjacent: [Coral Sea, New Caledonia]
    hex: [-14, 12]
    at: [154.6, -22.6]
    label at: [156.4, -26.2]
    outline: [[146.8, -19.3], [156, -19.5], [160.5, -28], [152.6, -28], [150.3, -23.5]]
  - name: New Caledonia
    scoring: yes
    adjacent: [Coral Sea, Guadalcanal, Brisbane, Fiji]
    hex: [-9, 13]
    at: [161.5, -19]
    label at: [165.3, -25.2]
    outline: [[158, -15.5], [168, -15], [171.5, -28], [160.5, -28], [156, -19.5]]
  - name: Ontong Java
    adjacent: [Solomon Sea, Guadalcanal, Gilberts]
    hex: [3, 2]
    at: [160, -3]
    label at: [160.5, 0.8]
    outline: [[152.2, -4.3], [150, 4.5], [165, 4.5], [166.5, -5], [156.5, -7], [154.7, -5.3]]
  - name: Gilberts
    adjacent: [Ontong Java, Ellice]
    hex: [5, 10]
    at: [172, -1.8]
    label at: [177.2, 0.8]
    outline: [[165, 4.5], [183, 4.5], [183, -4], [166.5, -5]]
  - name: Ellice
    adjacent: [Guadalcanal, Gilberts, Fiji]
    hex: [-3, 16]
    at: [173.5, -9.5]
    label at: [177.8, -6.5]
    outline: [[166.5, -5], [183, -4], [183, -14], [168, -15]]
  - name: Fiji
    adjacent: [New Caledonia, Ellice]
    hex: [-9, 22]
    at: [174.5, -19.5]
    label at: [177, -25.2]
    outline: [[168, -15], [183, -14], [183, -28], [171.5, -28]]

# A base with no hex is off the map, and cannot be bombed.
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
  - name: Pearl Harbor
    side: allies
    airfields: 2
    at: [180, -14.8]
    off chart: yes
    on: [{area: Fiji, extra cost: 25}]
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
  - name: Kwajalein
    side: japan
    airfields: 1
    hex: [11, 4]
    at: [167.73, 2]
    off chart: yes
    on: [{area: Gilberts}]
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
