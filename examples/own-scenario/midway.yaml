# A new battle from data alone, under the Coral Sea's rules: `pbem rules coral-sea`.
# It is a sketch. The fleets are thinned out, and every number is ours.
name: midway
title: Midway 1942
summary: Four phases. Japan lands on Kure while its carriers come out against Midway.
rules: coral-sea
sides:
  - {id: allies, name: United States}
  - {id: japan, name: Japan}
options:
  air units: three
  scoring: majority

phases: 4
first to move: japan

movement: {area cost: 5, attack allowance: 10, dummy: 48, ships under a marker: 3}

combat:
  land bomber bonus: 0
  fighter bonus over port: 1
  unseen submarine bonus: 2
  screen modifier: -2
  destroyers in a screen: 3
  destroyer modifier: -1
  destroyers against a submarine: 2
  base knocked out on: 9
  flak hits up to: 3
  most rounds: 12
  air rounds: 2
  bombing a force that closes: 1
  escorts shield bombers: yes
  carriers rearm: yes

search: {found on: 7, large group: 6, submarine modifier: -1, longest air search: 8}

points:
  control: 1
  all areas: 5
  all areas lost: -5
  air unit lost: -1
  replacement: -1
  repair: -1
  unrepaired: 2

# Values are [gunnery, armor, MP].
ship classes:
  - {kind: carrier, side: allies, ships: [Enterprise],
     full: [0, 10, 40], reduced: [0, 9, 30], loss: -3, air: US carrier air, air units: 3}
  - {kind: carrier, side: allies, ships: [Hornet, Yorktown],
     full: [0, 10, 40], reduced: [0, 9, 30], loss: -3, air: US carrier air, air units: 2}
  - {kind: cruiser, side: allies, ships: [Astoria, Portland, Northampton, Pensacola],
     full: [2, 10, 48], reduced: [1, 8, 36], loss: -2}
  - {kind: destroyer, side: allies, ships: [Hammann, Hughes, Morris, Phelps, Worden, Balch],
     full: [0, 8, 48], reduced: [0, 7, 36], loss: -1}
  - {kind: submarine, side: allies, ships: [Nautilus], full: [2, 8, 26], reduced: [1, 7, 20], loss: 0}

  - {kind: carrier, side: japan, ships: [Akagi, Kaga, Soryu, Hiryu],
     full: [0, 8, 40], reduced: [0, 7, 30], loss: -3, air: Japanese carrier air, air units: 2}
  - {kind: light carrier, side: japan, ships: [Zuiho],
     full: [0, 8, 40], reduced: [0, 7, 30], loss: -2, air: Zuiho air, air units: 1}
  - {kind: cruiser, side: japan, ships: [Tone, Chikuma, Mogami, Mikuma],
     full: [2, 10, 48], reduced: [1, 8, 36], loss: -2}
  - {kind: destroyer, side: japan,
     ships: [Arashi, Nowaki, Maikaze, Asashio, Arashio, Kuroshio, Oyashio],
     full: [0, 8, 48], reduced: [0, 7, 36], loss: -1}
  - {kind: transport, side: japan, ships: [Transports],
     full: [0, 7, 30], reduced: [0, 6, 20], loss: -1}
  - {kind: submarine, side: japan, ships: [I-168], full: [2, 8, 26], reduced: [1, 7, 20], loss: 0}

air classes:
  US carrier air: {role: carrier air, full: 3, reduced: 2, range: 3, quality: 2}
  Japanese carrier air: {role: carrier air, full: 3, reduced: 2, range: 4, quality: 2}
  Zuiho air: {role: carrier air, full: 2, reduced: 1, range: 4, quality: 3}
  Marine fighter: {role: fighter, full: 2, reduced: 1, range: 2, quality: 1}
  Army bomber: {role: bomber, full: 4, reduced: 2, range: 6, halved against ships: yes}
  Navy bomber: {role: bomber, full: 4, reduced: 2, range: 7, halved against ships: yes}

land air:
  - {name: Midway Fighter, type: Marine fighter, base: Midway}
  - {name: Midway Bomber, type: Army bomber, base: Midway}
  - {name: Wake Bomber, type: Navy bomber, base: Wake}

forces:
  - name: TF 16
    port: Pearl Harbor
    ships: [Enterprise, Hornet, Northampton, Pensacola, Phelps, Worden, Balch]
    sail: [Hawaiian Waters, Point Luck]
  - name: TF 17
    port: Pearl Harbor
    ships: [Yorktown, Astoria, Portland, Hammann, Hughes, Morris]
    sail: [Hawaiian Waters, Point Luck]
  - {name: Nautilus, port: Midway, ships: [Nautilus]}
  - {name: Dummy, port: Pearl Harbor, role: dummy}

  - name: Occupation Force
    port: Wake
    ships: [Kuroshio, Oyashio, Transports]
    sail: [Wake Approaches, Kure]
  - {name: Support Group, port: Wake, ships: [Asashio, Arashio], role: wild card}
  - {name: I-168, port: Wake, ships: [I-168]}
  - {name: Dummy, port: Wake, role: dummy}
  - name: Kido Butai
    port: Hashirajima
    ships: [Akagi, Kaga, Soryu, Hiryu, Tone, Chikuma, Arashi, Nowaki, Maikaze]
  - {name: Second Fleet, port: Wake, ships: [Zuiho, Mogami, Mikuma], arrives: after phase 1}

garrisons:
  - {name: Defense Battalion, base: Midway}

landing:
  force: Occupation Force
  transport: Transports
  base: Kure
  coastal approach: 3
  always ashore: [Seaplane Unit]
  at risk: [Landing Party]
  lost up to: 1

wild card: {carrier: Zuiho, escorts: 2, real up to: 2}

missions:
  allies:
    - {kind: claim}
    - {kind: claim}
    - {kind: defend, bases: [Midway]}
    - {kind: defend, bases: [Midway]}
    - {kind: airstrike, bases: [Kure]}
    - {kind: airstrike, bases: [Kure, Wake]}
  japan:
    - {kind: claim}
    - {kind: claim}
    - {kind: airstrike, bases: [Midway]}
    - {kind: airstrike, bases: [Midway]}
    - {kind: defend, bases: [Kure]}
    - {kind: defend, bases: [Wake]}

# Degrees east run on past 180, so that 177 W is 183.
chart: [163, 205, 15, 39]
areas:
  - {name: Fog Belt, adjacent: [Kure, Point Luck], scoring: yes, hex: [-1, -4],
     at: [173, 34.5], label at: [170, 37.3], outline: [[160, 31], [182, 31], [182, 42], [160, 42]]}
  - {name: Point Luck, adjacent: [Fog Belt, Midway Waters, Hawaiian Waters], scoring: yes, hex: [4, -3],
     at: [189, 34], label at: [194, 37.3], outline: [[182, 31], [208, 31], [208, 42], [182, 42]]}
  - {name: Kure, adjacent: [Fog Belt, Midway Waters, Wake Approaches], scoring: yes, hex: [-2, 0],
     at: [175, 27], label at: [168, 29.3], outline: [[160, 23], [182, 23], [182, 31], [160, 31]]}
  - {name: Midway Waters, adjacent: [Kure, Point Luck, Hawaiian Waters], scoring: yes, hex: [1, 1],
     at: [187, 26.5], label at: [188, 24], outline: [[182, 23], [193, 23], [193, 31], [182, 31]]}
  - {name: Wake Approaches, adjacent: [Kure], hex: [-9, 6],
     at: [173, 20], label at: [176, 16.5], outline: [[160, 12], [182, 12], [182, 23], [160, 23]]}
  - {name: Hawaiian Waters, adjacent: [Midway Waters, Point Luck], hex: [7, 4],
     at: [197.5, 25], label at: [191, 16.5],
     outline: [[182, 12], [208, 12], [208, 31], [193, 31], [193, 23], [182, 23]]}

bases:
  - {name: Midway, side: allies, airfields: 2, hex: [0, 0], at: [182.62, 28.2], on: [{area: Midway Waters}]}
  - {name: Pearl Harbor, side: allies, airfields: 2, at: [202.03, 21.35], on: [{area: Hawaiian Waters}]}
  - {name: Wake, side: japan, airfields: 1, hex: [-12, 7], at: [166.63, 19.29],
     on: [{area: Wake Approaches}]}
  - {name: Hashirajima, side: japan, airfields: 1, at: [163.5, 34], off chart: yes,
     on: [{area: Fog Belt, extra cost: 5}]}
  - {name: Kure, side: japan, port: no, airfields: 1, hex: [-1, 0], at: [181.3, 28.4], on: [{area: Kure}]}

contact names: [Alder, Birch, Cedar, Elm, Fir, Hazel, Larch, Maple, Oak, Pine, Rowan, Spruce, Teak,
                Walnut, Willow, Yew]
