"""The club: a web server that hosts a folder of games, and carries their letters."""
