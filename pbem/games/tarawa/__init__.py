"""Tarawa 1943. The rule numbers are those of docs/rules/tarawa.md."""

from pbem.engine.rules import Game
from pbem.games.tarawa.game import Tarawa

GAME = Game(Tarawa, scenario_package="pbem.scenario_files", scenarios=("tarawa",))
