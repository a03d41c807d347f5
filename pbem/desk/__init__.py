"""The desk: a player's games, reports, chart and orders in a browser, and the calls behind it."""
