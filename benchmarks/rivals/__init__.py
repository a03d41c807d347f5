"""Scripted rivals for each game, and what `benchmarks/balance.py` needs to know of it.

A rival is a bot, as `pbem simulate --player` takes one. A game's module has:

- `SCENARIO`, `RIVALS`, and `HARD_MUST_WIN`: the share that `hard` must win against `normal`.
- `EFFORT`: the reduced effort at which `hard` plays in all matches but one.
- The length of a match: `GAMES`; `GAMES_AT_FULL_EFFORT`; `GAMES_BETWEEN_EQUALS`, for `hard` against
  itself or `all-seeing`; and `PAIRS`, for the quick players.
- If it has secrets, `ALL_SEEING_MUST_WIN`. Its rules should then give `unveil`, or that player
  only chooses among plans that were made in the fog.
- If it has dummies, `SIDES_WITH_DUMMIES`, and the bot `without_dummies`, which leaves them unused.
- Any `MEASURES` of its own, in the form that `balance.measures` gives.
"""
