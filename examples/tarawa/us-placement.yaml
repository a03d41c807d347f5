# The Marines' placement. Whatever is left out stays where the form put it.
side: us
set up:
  Sherman: C3                     # opposite the one beach that has no wire
  LVT 4: J3
  Scout 3: F3                     # beside the wire that it is to blow
aboard:
  Able 2: LVT 3                   # an LVT holds two squads and a leader
