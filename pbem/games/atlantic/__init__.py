"""The Battle of the Atlantic. The rule numbers are those of docs/rules/atlantic.md."""

from pbem.engine.rules import Game
from pbem.games.atlantic.game import Atlantic

GAME = Game(
    Atlantic, scenario_package="pbem.scenario_files", scenarios=("atlantic", "atlantic-four")
)
