# Rule numbers refer to docs/rules/samar.md. Blocks marked "source" hold the variant's own numbers.
# Those marked "ours" are stand-ins for published tables that we have not seen.
name: samar
title: Samar 1944
summary: The last stand of Taffy 3. A secret set-up, then two to four rounds of smoke and gunfire.
rules: samar
sides:
  - {id: allies, name: Allies}
  - {id: japan, name: Japan}
options:
  myoko: no
  orders: every round
  facing: no

# Ours: where the source's start hexes lie, in axial coordinates.
start hexes:
  D2: [1, 2]
  D3: [2, 1]
  D4: [3, 0]
  D11: [-1, -2]
  D12: [-2, -1]
  D13: [-3, 0]
  Z14: [-1, -3]
  Z15: [-2, -2]
  Z16: [-3, -1]
  Z17: [-4, 0]

# Ours: the speeds that move in each cycle of four impulses.
cycles:
  - [2, 3, 4]
  - [1, 2, 3, 4]
  - [3, 4]
  - [1, 2, 3, 4]
  - [4]

sea:
  sighting: 6                 # source, SA-31
  squall from: 5              # source, SA-32
  ships in a hex: 8           # ours
  restart from: 6             # base game
  engines lost up to: 2       # base game

ending:
  break off up to: [0, 2, 4]  # source, SA-35 and SA-36: after each round
  last round: 4               # ours
  carriers to sink: 0         # ours: that Japan must sink as well
  lead to win: [15, 28, 45, 78]    # ours, SA-B17: Japan's lead in points, by the rounds it had
  decisive margin: 30         # ours, SA-B17
  cripples score half: yes    # ours, SA-B13
  shaken by blows: [1, 3]     # ours, SA-B16: each takes 1 from Kurita's roll
  steady rounds: 2            # source, SA-35: no blow alters his roll after these

fire:
  hit on: 6
  gun ranges: {primary: 6, secondary: 4, tertiary: 2}    # base game
  torpedo range: 2            # base game
  long lance divisors: [2, 4] # base game: at each hex beyond that range
  point blank: 1              # ours
  bonus cap: 1                # source, SA-20
  allied bonus: 1             # source, SA-20
  allied bonus cap: 2         # source, SA-20
  small target divisor: 2     # source, SA-21
  unwieldy divisor: 4         # source, SA-22
  flees up to: 1              # source, SA-23
  smoke divisor: 2            # source, SA-29
  smoke hexes that block: 2   # source, SA-30
  bow percent: 75             # base game, with the facing option
  stern percent: 50
  primary hull boxes: 1       # ours
  japanese reloads: 1         # ours
  turn away cycles: 4         # ours, SA-B14: that heavy ships lose in dodging torpedoes

air:
  flights: 6                  # source, SA-9
  steps: 2                    # source, SA-9
  make up: [FM-2, FM-2, FM-2, unarmed TBM, armed TBM, armed TBM]    # ours: by the die
  bomb dice: [1, 2]           # ours: by steps left
  evasions that scatter: 2    # ours, SA-B15: by one ship, for all in her hex to evade
  sunk ships throw flak: no   # ours, SA-G2
  modifier limit: 1           # source, SA-15
  evasion:                    # source, SA-12
    - {at least: 3, slowed: 1, silent until: 8}
    - {at least: 6, slowed: 2, silent until: 12}

# Ours. Each table is read with two dice, from 2 to 12.
damage:
  gunnery:
    - {critical: yes}
    - {box: torpedo}
    - {box: primary}
    - {box: secondary}
    - {superficial: yes}
    - {superficial: yes}
    - {box: tertiary}
    - {box: hull}
    - {box: hull}
    - {box: hull, speed: 1}
    - {critical: yes}
  torpedo:
    - {hull: 2, critical: yes}
    - {hull: 1}
    - {hull: 1}
    - {hull: 2}
    - {hull: 2}
    - {hull: 3}
    - {hull: 3, speed: 1}
    - {hull: 4, speed: 1}
    - {hull: 4, speed: 1}
    - {hull: 4, stopped: yes}
    - {hull: 4, critical: yes}
  critical:
    - {magazine: yes}
    - {stopped: yes}
    - {stopped: yes}
    - {speed: 1}
    - {speed: 1}
    - {hull: 2}
    - {hull: 2}
    - {bridge: yes}
    - {hull: 3}
    - {hull: 3}
    - {hull dice: 1}

# Ours.
classes:
  Yamato:
    {kind: BB, primary: 16, secondary: 3, tertiary: 4, hull: 24, flak: 5, speed: 2, points: 120,
     armor: {primary: heavy, secondary: light, hull: heavy}}
  Nagato:
    {kind: BB, primary: 10, secondary: 4, tertiary: 2, hull: 16, flak: 4, speed: 2, points: 70,
     armor: {primary: heavy, secondary: light, hull: heavy}}
  Kongo:
    {kind: BB, primary: 8, secondary: 2, tertiary: 3, hull: 13, flak: 4, speed: 3, points: 55,
     armor: {primary: heavy, secondary: light, hull: heavy}}
  Ten-gun cruiser:
    {kind: CA, secondary: 5, tertiary: 2, torpedo: 3, hull: 7, flak: 3, speed: 3, points: 25,
     armor: {secondary: light, hull: light}}
  Tone:
    {kind: CA, secondary: 4, tertiary: 2, torpedo: 3, hull: 7, flak: 3, speed: 3, points: 22,
     armor: {secondary: light, hull: light}}
  Agano: {kind: CL, secondary: 2, tertiary: 1, torpedo: 2, hull: 4, flak: 2, speed: 4, points: 12}
  Shimakaze: {kind: DD, tertiary: 2, torpedo: 3, hull: 2, flak: 1, speed: 4, points: 5}
  Fleet destroyer: {kind: DD, tertiary: 2, torpedo: 2, hull: 2, flak: 1, speed: 4, points: 5}
  Casablanca: {kind: CVE, tertiary: 1, hull: 5, speed: 2, points: 20}
  Fletcher: {kind: DD, tertiary: 3, torpedo: 5, hull: 5, speed: 4, points: 10}
  Butler: {kind: DE, tertiary: 2, torpedo: 2, hull: 3, speed: 3, points: 6}
  Roberts: {kind: DE, tertiary: 2, torpedo: 2, hull: 3, speed: 4, points: 6}

# A group's orders are those that stand on its first form.
groups:
  - name: Carriers
    side: allies
    starts: [D3]
    heading: east
    orders: {move: {do: flee}, exit: yes}
    ships:
      - {name: Fanshaw Bay, class: Casablanca, traits: [charmed]}
      - {name: St. Lo, class: Casablanca}
      - {name: White Plains, class: Casablanca}
      - {name: Kalinin Bay, class: Casablanca}
      - {name: Kitkun Bay, class: Casablanca}
      - {name: Gambier Bay, class: Casablanca}
  - name: Destroyers
    side: allies
    starts: [D2, D4]
    divided: yes
    heading: east
    orders: {move: {do: screen, with: Carriers}, torpedoes: {do: within, with: 2}}
    ships:
      - {name: Johnston, class: Fletcher, traits: [lucky]}
      - {name: Hoel, class: Fletcher}
      - {name: Heermann, class: Fletcher}
  - name: Escorts
    side: allies
    starts: [D2, D4]
    divided: yes
    heading: east
    orders: {move: {do: screen, with: Carriers}, smoke: yes, torpedoes: {do: within, with: 2}}
    ships:
      - {name: Samuel B. Roberts, class: Roberts, traits: [lucky]}
      - {name: Dennis, class: Butler}
      - {name: Raymond, class: Butler}
      - {name: John C. Butler, class: Butler}
  - name: BatDiv 1
    side: japan
    starts: [D11, D12, D13]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, stragglers: wait}
    ships:
      - {name: Yamato, class: Yamato, traits: [unwieldy, timid]}
      - {name: Nagato, class: Nagato}
  - name: BatDiv 3
    side: japan
    starts: [D11, D12, D13]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, stragglers: wait}
    ships:
      - {name: Kongo, class: Kongo}
      - {name: Haruna, class: Kongo}
  - name: CruDiv 5
    side: japan
    starts: [D11, D12, D13]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, torpedoes: {do: within, with: 2}, stragglers: wait}
    ships:
      - {name: Haguro, class: Ten-gun cruiser}
      - {name: Chokai, class: Ten-gun cruiser}
      - {name: Myoko, class: Ten-gun cruiser, option: myoko}
  - name: CruDiv 7
    side: japan
    starts: [D11, D12, D13]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, torpedoes: {do: within, with: 2}, stragglers: wait}
    ships:
      - {name: Kumano, class: Ten-gun cruiser}
      - {name: Suzuya, class: Ten-gun cruiser}
      - {name: Tone, class: Tone}
      - {name: Chikuma, class: Tone}
  - name: DesRon 2
    side: japan
    starts: [Z14, Z15, Z16, Z17]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, torpedoes: {do: within, with: 2}, stragglers: wait}
    ships:
      - {name: Noshiro, class: Agano}
      - {name: Shimakaze, class: Shimakaze}
      - {name: Hayashimo, class: Fleet destroyer}
      - {name: Akishimo, class: Fleet destroyer}
      - {name: Kishinami, class: Fleet destroyer}
      - {name: Okinami, class: Fleet destroyer}
      - {name: Hamanami, class: Fleet destroyer}
  - name: DesRon 10
    side: japan
    starts: [Z14, Z15, Z16, Z17]
    heading: south-east
    orders: {move: {do: chase, with: nearest}, torpedoes: {do: within, with: 2}, stragglers: wait}
    ships:
      - {name: Yahagi, class: Agano}
      - {name: Urakaze, class: Fleet destroyer}
      - {name: Isokaze, class: Fleet destroyer}
      - {name: Yukikaze, class: Fleet destroyer}
      - {name: Nowaki, class: Fleet destroyer}
      - {name: Fujinami, class: Fleet destroyer}
