# Turn 1 for Japan. Most are standing orders, which hold until they are changed.
side: japan
stacks:
  West gun:
    watch: [C4]                   # keep its first fire for whatever lands there
    pivot: no
  HMG:
    prefer: infantry              # waders are at -1, and men in an LVT at +3
    again: always
  Rifle 5:
    reveal at: 1                  # stay concealed until they are next door, and surprise them
  Rifle 7:
    hold fire: yes
  Dummy 2:
    slip: E6                      # unseen, to cover within 3 hexes; this is for one turn only
