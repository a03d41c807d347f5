"""The rulebook's table of cards is generated from the scenario."""

import re
from pathlib import Path

from pbem import catalog

RULEBOOK = Path(__file__).parents[4] / "docs" / "rules" / "solomons.md"
GENERATED = re.compile(r"(?<=<!-- cards -->\n).*?(?=<!-- end of cards -->)", re.DOTALL)
COLUMNS = ("Card", "Type", "Cost", "Guns", "Torpedoes", "AA", "Armor", "Notes")


def row(card):
    def dice(values):
        return "/".join(map(str, values))

    numbers = {
        "Bombs": card.bombs,
        "Depth charges": card.depth_charges,
        "Squadrons": card.squadrons,
    }
    notes = [f"{name} {number}" for name, number in numbers.items() if number]
    notes += ["Speed 1"] * (card.speed == 1)
    guns = " + ".join(dice(battery) for battery in (card.guns, card.secondary) if battery)
    weapons = guns, dice(card.torpedoes), str(card.antiair or "")
    return (
        card.name,
        card.kind,
        str(card.cost),
        *weapons,
        dice(card.armor),
        ", ".join([*notes, *card.abilities]),
    )


def test_the_table_of_cards_is_current(request):
    """`pytest --rewrite` brings it up to date."""
    rows = [
        COLUMNS,
        ("---",) * len(COLUMNS),
        *map(row, catalog.load_scenario("solomons").scenario.cards),
    ]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    if request.config.getoption("rewrite"):
        RULEBOOK.write_text(GENERATED.sub(lambda _: table, RULEBOOK.read_text("utf-8")), "utf-8")
    assert GENERATED.findall(RULEBOOK.read_text("utf-8")) == [table]
