# Turn 1 for Japan. These are standing orders: they hold until they are changed.
side: japan
stacks:
  West gun:
    watch: [C4]                   # keep its first fire for whatever lands there
    pivot: no
  HMG:
    prefer: infantry              # waders are at -1, and men in an LVT at +3
    again: always
  Rifle 5:
    reveal at: 1                  # stay concealed until they are next door
  Rifle 7:
    hold fire: yes
  Dummy 2:
    move: E6
    pace: assault                 # a careful move into cover keeps its "?"
