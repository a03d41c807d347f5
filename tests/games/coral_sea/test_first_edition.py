"""The scenario file of 0.1.0 still plays, under its own edition and under today's."""

import json
import lzma
import re
from pathlib import Path

import pytest

from pbem import catalog, conformance
from pbem.engine.canonical import canonical

FROZEN = Path(__file__).parents[2] / "frozen" / "coral-sea-edition-1-games.json.xz"


@pytest.fixture
def under(tmp_path):
    text = json.loads(lzma.decompress(FROZEN.read_bytes()))["scenario"]
    (file := tmp_path / "copied.yaml").write_text(text, "utf-8")
    scenario = catalog.load_scenario(file).scenario
    return lambda edition: catalog.bind(scenario.rules, canonical(scenario), edition)


@pytest.mark.parametrize(
    "check", [conformance.check_play, conformance.check_twins, conformance.check_search]
)
def test_a_first_edition_game_conforms(under, check):
    check(under(1), [2, 3])


def test_a_copied_scenario_keeps_its_old_rules_under_todays_edition(under):
    def games(edition):
        reports = conformance.playthrough(under(edition), "japan", 7)
        # What a side remembers of the enemy is no setting of the scenario (CS-F4).
        of_the_edition = r"rules edition \d|hash: \w+|ENEMY CONTACTS\n(  .*\n)+"
        return [re.sub(of_the_edition, "", each) for each in reports]

    assert games(2) == games(1)
