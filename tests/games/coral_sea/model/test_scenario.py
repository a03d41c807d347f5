"""A mistake in a scenario file is refused when it is loaded, not in the middle of a game."""

from importlib.resources import files

import pytest

from pbem import catalog
from pbem.errors import Refusal

SCENARIO = (files("pbem.scenario_files") / "coral-sea.yaml").read_text("utf-8")
DUMMY = "  - {name: Dummy, port: Cairns, role: dummy}\n"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("[Ontong Java, Ellice]", "[Ontong Java, Elice]", "no sea area is called Elice"),
        ("adjacent: [New Caledonia, Ellice]", "adjacent: [Ellice]", "does not list it in turn"),
        ("ships: [Canberra]}", "ships: [Chicago]}", "Chicago is in more than one force"),
        ("{name: Chicago, port: Townsville", "{name: Chicago, port: Rabaul", "holds Rabaul"),
        ("type: Allied fighter", "type: Spitfire", "no air class is called Spitfire"),
        ("area cost: 5", "area cost: 0", r"yaml:17: area cost must be a whole number from 1 to"),
        ("    - {kind: defend, bases: [Townsville]}\n", "", "needs 6 rows, and has 5"),
        ("{kind: defend, bases: [Townsville]}", "{kind: defend}", "any other at least one"),
        ("sail: [Ontong Java, Guadalcanal]", "sail: [Fiji]", "cannot sail from Rabaul to Fiji"),
        (DUMMY, DUMMY + DUMMY.replace("Dummy", "Decoy"), "allies has more than one dummy"),
        (DUMMY, DUMMY.replace(", role: dummy", ""), "Dummy must have ships unless"),
        ("Ushio], arrives: after phase 1", "Ushio]", "Shoho may be the wild card"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(tmp_path, right, wrong, message):
    assert SCENARIO.count(right) == 1
    file = tmp_path / "mine.yaml"
    file.write_text(SCENARIO.replace(right, wrong), "utf-8")
    with pytest.raises(Refusal, match=message):
        catalog.load_scenario(file)


def test_an_unknown_option_value_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="majority or strict"):
        catalog.load_scenario("coral-sea", {"scoring": "lenient"})
