"""A player's folder for one side of one game."""
