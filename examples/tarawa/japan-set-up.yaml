# A Japanese set-up, with a gun on each hill and the way in at C4 left open under the west gun.
side: japan
set up:
  West gun: D4                    # it cannot depress to D3, but it can to C4 (TA-41, TA-42)
  East gun: K4
  HMG: L4                         # K4 hides K3 from it, but it sweeps L3 (TA-44, TA-45)
  MMG: G4
  Rifle 1: H4                     # riflemen and leaders who share a hex are one stack
  Commander: H4
  Rifle 2: D5
  Rifle 3: A4
  Rifle 4: G5
  Ensign: G5
  Rifle 5: J5
  Rifle 6: N4
  Rifle 7: H7
  Rifle 8: L5
  Dummy 1: B6                     # a dummy needs jungle, a building or a trench
  Dummy 2: F6
  Dummy 3: I6
  Dummy 4: M6
  Dummy 5: C7
  Dummy 6: K7
  Dummy 7: G7
  Dummy 8: E6
facing:
  West gun: north-west
  East gun: north-west
hidden: [Rifle 7]
wire: {Wire 1: B4, Wire 2: E4, Wire 3: F4, Wire 4: I4, Wire 5: J4, Wire 6: M4}
trenches: {Trench 1: D4, Trench 2: K4, Trench 3: L4, Trench 4: G5}
