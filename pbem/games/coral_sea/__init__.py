"""Coral Sea 1942. The rule numbers are those of docs/rules/coral-sea.md."""

from pbem.engine.rules import Game
from pbem.games.coral_sea.game import CoralSea

GAME = Game(
    CoralSea, scenario_package="pbem.scenario_files", scenarios=("coral-sea", "coral-sea-blind")
)
