"""The one search, tried on a game whose best play is known."""

from collections import Counter
from random import Random

import msgspec
import pytest

from pbem.computer.levels import Level, decide
from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.engine.orders.fields import Choice, Section
from pbem.engine.rules import Rules
from pbem.engine.search import Budget, Prospect
from pbem.engine.view import Power, Ruling, View
from pbem.referee.history import history

CHANNELS = ("north", "middle", "south")


class Sea(msgspec.Struct):
    mine: str
    convoy: str = ""
    patrol: str = ""


class Scenario:
    side_ids = ("convoy", "raider")
    side_name = staticmethod(str.title)
    options = None


class Channels(Rules):
    """A convoy picks a channel. One is mined, which only the raider knows, and one patrolled."""

    state_type = Sea

    def __init__(self, mines, patrols="north"):
        super().__init__(Scenario)
        self.mines, self.patrols, self.played, self.raider_knew = mines, patrols, 0, set()

    def observe(self, state, side):
        return state.mine if side == "raider" else state.convoy

    def form(self, view):
        return Section({"channel": Choice(CHANNELS, default="north")})

    def check(self, view, orders):
        return ()

    def resolve(self, state, orders, dice, journal):
        self.played += 1
        state.convoy, state.patrol = (orders[side]["channel"] for side in Scenario.side_ids)

    def outcome(self, state):
        return None

    def advise(self, view, rng):
        if view.side == "raider":
            self.raider_knew.add(view.known)
        return {"channel": self.patrols if view.side == "raider" else "north"}

    def plans(self, view, rng):
        return [
            {"channel": each} for each in CHANNELS if view.side == "convoy" or each == self.patrols
        ]

    def imagine(self, views, rng):
        return Sea(rng.choice(self.mines)) if self.mines else None

    def evaluate(self, state, side):
        return float(state.convoy not in (state.mine, state.patrol))

    def budget(self, view):
        return Budget(steps=200)

    def losses(self, state):
        return [("convoy", "ship")] * (state.convoy == state.mine)

    def prospects(self, before, after):
        yield Prospect(("channel",), "It sails north", after.known == "north")


Channels.__abstractmethods__ = frozenset()
VIEWS = [View("convoy", 0, "", ())]


def choices(rules, **how):
    picks = (finish(search(rules, VIEWS, Random(seed), **how)) for seed in range(60))
    return Counter(each["channel"] for each in picks)


def test_it_avoids_both_what_may_be_hidden_and_what_the_enemy_will_do():
    rules = Channels(mines=["north", "middle"])
    assert choices(rules) == {"south": 60}
    assert rules.raider_knew == {"north", "middle"}


def test_it_mixes_among_plans_that_are_as_good_and_never_takes_a_bad_one():
    picked = choices(Channels(mines=["middle", "south"]))
    assert picked["north"] == 0
    assert min(picked["middle"], picked["south"]) >= 20


def test_shown_the_truth_it_uses_it():
    assert choices(Channels(mines=["middle", "south"]), truth=Sea("south")) == {"middle": 60}


@pytest.mark.parametrize(("effort", "played"), [(1, 150), (0.2, 30)])
def test_effort_is_counted_in_steps(effort, played):
    rules = Channels(mines=CHANNELS)
    finish(search(rules, VIEWS, Random(0), effort))
    assert rules.played == played


def test_in_a_real_game_one_plan_takes_as_many_steps_as_several(monkeypatch):
    rules = Channels(mines=CHANNELS)
    monkeypatch.setattr(rules, "plans", lambda view, rng: [{"channel": "south"}])
    assert decide(rules, VIEWS, Level.HARD, Random(0)) == {"channel": "south"}
    assert rules.played == 100, "and as many states imagined, out of 200 steps"


def test_a_game_that_cannot_imagine_plays_its_first_plan_and_has_no_odds():
    rules = Channels(mines=[])
    assert decide(rules, VIEWS, Level.HARD, Random(0)) == {"channel": "north"}
    assert finish(odds(rules, VIEWS, {"channel": "north"})) is None


def test_the_odds_are_the_share_of_imagined_states():
    found = finish(
        odds(Channels(mines=["north", "south", "south", "south"]), VIEWS, {"channel": "south"})
    )
    assert found.losses["convoy"]["ship"] == pytest.approx(0.75, abs=0.1)
    assert found.lines()[1] == "  It sails north: under 5%"
    assert found.toll[1] == "Average losses, Raider: next to none"


def test_a_rerun_takes_the_place_of_the_last_turn_played_and_the_rulings_since():
    powers = [None, None, Power.AMENDMENT, None, Power.VOIDING, Power.RERUN, Power.RERUN, None]
    views = [
        View("convoy", n, "", (), rulings=(Ruling(p),) * bool(p)) for n, p in enumerate(powers)
    ]
    assert [view.exchange for view in history(views)] == [0, 1, 2, 6, 7]
