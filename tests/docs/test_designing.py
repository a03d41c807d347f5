"""The designer's guide's example of a battle on the table is run as it is written."""

import re
from pathlib import Path

import msgspec
import yaml

from pbem.engine.dice import Dice
from pbem.referee.exchange import Submission, play, set_up

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "own-game"


def test_the_example_game_stops_for_its_chase_and_takes_the_agreed_result(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    guide, names = (ROOT / "docs" / "designing.md").read_text("utf-8"), {}
    exec(re.search(r"### Battles on the table.*?```python\n(.*?)```", guide, re.S)[1], names)
    data = yaml.safe_load((EXAMPLE / "blockade_runner/blockade-runner.yaml").read_text("utf-8"))
    kind = names["OnTheTable"]
    rules = kind(msgspec.convert({"options": {}} | data, kind.scenario_type))
    position = set_up(rules, Dice(b""))
    position.state.places["runner"] = sea = position.state.places["patrol"]

    position = play(rules, position, {}, Dice(b"1"))
    assert position.state.day == 1
    assert f"Chase off {sea}" in rules.brief(position.views["patrol"]).news[1]

    sunk = {"Battle 1": {rules.scenario.side_name("runner"): {"Runner": {"sunk": True}}}}
    position = play(rules, position, {"patrol": Submission(sunk)}, Dice(b"2"))
    confirmed = {"runner": Submission({"Battle 1": {"answer": "confirm"}})}
    assert str(play(rules, position, confirmed, Dice(b"3")).outcome) == "patrol won by a capture"
