"""The sequence of play, the rulebook's chapters, each side's view, and the invariants."""
