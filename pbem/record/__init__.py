"""The signed letters and entries of a game, its dice chains, and its archive."""
