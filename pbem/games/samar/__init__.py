"""Samar 1944. The rule numbers are those of docs/rules/samar.md."""

from pbem.engine.rules import Game
from pbem.games.samar.game import Samar

GAME = Game(Samar, scenario_package="pbem.scenario_files", scenarios=("samar",))
