"""The game master's folder, and all that is done with it."""
