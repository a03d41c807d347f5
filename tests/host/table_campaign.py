"""A short Solomons campaign that brings a battle of each kind, whatever the dice."""

import yaml

from pbem import catalog
from tests.table import Table

EVERY_BATTLE = "by hand: [surface actions, air strikes, submarine attacks, port raids]"
OPENINGS = {
    "allies": f"""
{EVERY_BATTLE}
sleep until: 12
wake if: none
buy: [Astoria for Line, 2 Fletcher for Line, Quincy, Gato for Boat, Catalina for New Hebrides]
forces:
  Line:
    plan: [sail to 1518 at 28 knots]
  Boat:
    plan: [wait]
""",
    "japan": f"""
{EVERY_BATTLE}
sleep until: 12
wake if: none
buy: [Chokai for Express, Fubuki for Express, Yamato for Raid]
forces:
  Express:
    plan: [sail to 1518 at 28 knots]
  Raid:
    plan: [sail to New Hebrides at 28 knots]
""",
}
ALLIED_VICTORY = """
Battle 1:
  Allies:
    Astoria: {damage: 1, fired guns: yes}
  Japan:
    Chokai: {sunk: yes}
    Fubuki: {sunk: yes}
"""


def answer(word):
    return f"Battle 1:\n  answer: {word}\n"


def scenario_in(folder):
    """With points to spare, and no search or submarine that can miss its mark."""
    data = yaml.safe_load(catalog.scenario_text("solomons"))
    data["options"] = {"turn limit": 12, "battles": "table"}
    data["air"]["search"] = dict.fromkeys(data["air"]["search"], 1)
    data["submarines"] |= {"contact on": 1, "range": [0, 1]}
    for navy in data["navies"].values():
        navy["points"] = 1000
    folder.mkdir(exist_ok=True)
    (file := folder / "campaign.yaml").write_text(yaml.safe_dump(data), "utf-8")
    return file


def at_the_first_stop(root, **terms):
    table = Table(root, scenario_in(root), **terms)
    table.play(**OPENINGS)
    assert on_offer(table) == ["surface action"]
    return table


def on_offer(table, side="allies"):
    return [each.situation.facts["kind"] for each in table.seats[side].view().battles or ()]


def play_to(table, kind):
    while not on_offer(table):
        table.play()
    assert on_offer(table) == [kind]
