"""A game begun under the first edition is still reported and played by every level."""

import json
import lzma
from pathlib import Path

import pytest

from pbem import catalog
from pbem.conformance import check_play, check_search, check_twins
from pbem.engine.canonical import canonical
from pbem.local.simulation import PLAYERS, play_out
from pbem.referee.judging import salvage

FROZEN = Path(__file__).parents[2] / "frozen" / "samar-edition-1-games.json.xz"


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    file = tmp_path_factory.mktemp("samar") / "copied.yaml"
    file.write_text(json.loads(lzma.decompress(FROZEN.read_bytes()))["scenario"], "utf-8")
    return catalog.bind("samar", canonical(catalog.load_scenario(file).scenario), 1)


@pytest.mark.parametrize("check", [check_play, check_twins, check_search])
def test_it_conforms(rules, check):
    check(rules, [0])


def test_a_flight_can_name_only_a_ship(rules):
    game = play_out(rules, dict.fromkeys(("allies", "japan"), PLAYERS["easy"]), 0)
    view = next(position for position in game if position.exchange).views["allies"]
    orders = {"air": {"Flight 1": "CruDiv 7", "Flight 2": "Tone"}}
    assert [each.path for each in salvage(rules, view, orders).problems] == [("air", "Flight 1")]
