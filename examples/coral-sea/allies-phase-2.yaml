# A later phase, following allies-phase-1.yaml: regrouping, an attack, a raid and a dummy.
# Both task forces are at Townsville. The mission is an airstrike on Buna or Rabaul.
side: allies
exchange: 2

forces:
  # Ships in one place can regroup. A ship listed here leaves the force that it was in.
  TF 17:
    ships: [Yorktown, Lexington, Astoria, Portland, Chester, Minneapolis, New Orleans,
            Morris, Anderson, Hammann, Russell, Sims, Phelps, Dewey, Farragut, Aylwin]
    sail: [Coral Sea]                 # 5 of 40 MP, so it goes on Standby and may attack (CS-11)
    # After both moves it takes the first of these that is there, up to two areas away (CS-13):
    # enemy ships off Guadalcanal, or failing that the airfield.
    attack: [Guadalcanal, Guadalcanal airfield]
    fighters: 2                       # two of its six air units escort, and four carry bombs
    withdraw: when outmatched         # judged after each round of a battle
    then: stay on station

  TF 11: none                         # its ships are all in other forces now

  # Any surface ship can keep an area that is already held (CS-44), so a destroyer
  # relieves the cruiser.
  Brisbane Picket:
    ships: [Monaghan]
    sail: [Brisbane]
    intercept: never
    then: stay on station
  Australia:
    then: return to Townsville

  # The dummy goes ahead to draw Rabaul's bombers before the carriers enter their range.
  Dummy:
    sail: [Coral Sea]

  S-42:
    attack: [Coral Sea, Solomon Sea]  # it is already at sea, so it needs no route

sailing order: [Dummy, TF 17]         # submarines always go first (CS-14)

air:
  # This raid carries out the mission. Without it your staff would order one (CS-49).
  Moresby Bomber:
    strike: [Buna airfield 1, Buna airfield 2]

night action: no                      # you have one in the game (CS-35)
