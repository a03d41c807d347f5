"""The Solomons 1942. The rule numbers are those of docs/rules/solomons.md."""

from pbem.engine.rules import Game
from pbem.games.solomons.game import Solomons

GAME = Game(Solomons, scenario_package="pbem.scenario_files", scenarios=("solomons",))
