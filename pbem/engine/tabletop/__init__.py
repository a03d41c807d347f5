"""Battles that the players fight by hand: the stop, the sheet and the agreed result."""
