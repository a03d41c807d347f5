"""A position in each game to type orders for, reached with no help from a computer player."""

from functools import cache

from pbem import catalog
from pbem.engine.canonical import plain
from pbem.engine.dice import Dice
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.judging import salvage
from pbem.referee.order_file import read_sheet

SOLOMONS_OPENING = {
    "sleep until": 1,
    "buy": ["14 Transport for Convoy", "2 Fubuki for Escort"],
    "forces": {"Convoy": {"plan": ["wait 9"]}, "Escort": {"plan": ["wait 9"]}},
}
OPENINGS = {"solomons": [{"japan": SOLOMONS_OPENING}], "samar": [{}], "tarawa": [{}, {}]}


@cache
def position(name):
    rules = catalog.load_scenario(name.removesuffix("-set-up"))
    now = set_up(rules, Dice(b""))
    for sent in OPENINGS.get(name, ()):
        orders = {side: Submission(sent.get(side, {})) for side in rules.scenario.side_ids}
        now = play(rules, now, orders, Dice(b""))
    return rules, now.views


def read_at(where, text):
    name, side = where.split()
    rules, views = position(name)
    return read_sheet(rules, views[side], "game", text)


def assert_means(where, typed, clean):
    sheet, meant = read_at(where, typed), read_at(where, clean)
    assert (sheet.problems, meant.problems) == ((), ())
    assert sheet.orders == meant.orders
    assert not [line for line in meant.forecast if '" is read as' in line.text]
    rules, views = position(where.split()[0])
    posted = salvage(rules, views[where.split()[1]], plain(sheet.orders))
    assert (posted.orders, posted.problems) == (sheet.orders, ())
