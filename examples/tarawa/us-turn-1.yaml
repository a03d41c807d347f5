# Turn 1 for the Marines: blow the wire, run the LVTs in, and cover the waders.
side: us
stacks:
  Scout 1:
    throw: E4                     # two charges, to make up for the water (TA-55)
  Scout 2:
    throw: I4
  Scout 3:
    throw: F4
  Sherman:
    move: C4                      # 5 MP and a bog check (TA-27)
    fire: D4                      # since it moves, this waits for advancing fire
  LVT 1:
    move: B4                      # into the wire; Able 1 gets down beyond it
  Able 1:
    advance: B5
  LVT 2:
    fire: G4                      # it stays afloat, and fires before anyone moves
  LVT 3:
    move: I4
  LVT 4:
    move: J4
  Baker 1:
    move: [C4, C5, C6]
    pace: double
  Baker 3:
    move: E5
    wire: wait                    # stay in the water if Scout 1 fails
  Baker 5:
    fire: H4
  Baker 8:                        # an order of its own takes it out of Baker 7's stack
    move: I5
ships:
  Ringgold:
    shell: A4                     # it may be a dummy, and it may have gone
message: The issue is in doubt.
