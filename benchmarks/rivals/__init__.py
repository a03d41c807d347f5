"""Scripted rivals for each game. Each is a bot, as `pbem simulate --player` takes one.

A game's module has its `SCENARIO`, its `RIVALS`, the share that `hard` must win against `normal`,
and how many `GAMES` and what `EFFORT` fit its part of `benchmarks/league.py` into 30 core-minutes.
"""
