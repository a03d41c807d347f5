"""The computer player at each level, and the odds. All of it works from one side's views."""
