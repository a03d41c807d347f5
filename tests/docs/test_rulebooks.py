"""Each rulebook's order reference is generated from its game's own declaration."""

import re
from pathlib import Path

import pytest

from pbem import catalog
from pbem.engine.orders.fields import Number
from pbem.engine.orders.writing import reference, syntax
from pbem.local.simulation import computer, play_out

RULEBOOKS = Path(__file__).parents[2] / "docs" / "rules"
SET_UPS = {"tarawa": 5}
GENERATED = re.compile(r"(?<=<!-- order reference -->\n).*?(?=<!-- end -->)", re.DOTALL)


def fullness(field):
    """Of the forms that an order takes, the reference shows the one that allows the most."""
    return field.most - field.least if isinstance(field, Number) else len(syntax(field))


def order_reference(rules):
    orders = {}
    for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed=0):
        for view in position.views.values():
            for path, field in reference(rules.form(view)):
                orders[path] = max(orders.get(path, field), field, key=fullness)
        if position.exchange == SET_UPS.get(rules.scenario.name, 1):
            break
    rows = [("Order", "Value", "Meaning", "Rule"), ("---",) * 4]
    for path, field in orders.items():
        rows.append(
            (
                path,
                f"`{syntax(field)}`".replace("|", r"\|").replace("``", ""),
                field.help,
                field.rule,
            )
        )
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


@pytest.mark.parametrize("rulebook", sorted(RULEBOOKS.glob("*.md")), ids=lambda path: path.stem)
def test_the_order_reference_is_current(rulebook, request):
    """`pytest --rewrite` brings it up to date."""
    table = order_reference(catalog.load_scenario(rulebook.stem))
    if request.config.getoption("rewrite"):
        rulebook.write_text(GENERATED.sub(lambda _: table, rulebook.read_text("utf-8")), "utf-8")
    assert GENERATED.findall(rulebook.read_text("utf-8")) == [table]
