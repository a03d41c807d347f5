"""What every registered game must do, and proof that these checks can fail."""

from itertools import islice
from pathlib import Path

import pytest
from convoy_drill import ConvoyDrill, Mined
from msgspec.structs import replace

from pbem import catalog, conformance
from pbem.engine.rules import Twin

PLAYTHROUGHS = Path(__file__).parent / "playthroughs"
PLAYTHROUGH_SEED = 1942
SEEDS = 12
# A long game gives as many positions from fewer seeds.
FEWER_SEEDS = {"samar": 4, "solomons": 4, "tarawa": 4, "atlantic": 3, "atlantic-four": 1}
# Options that end a long game sooner, and how many of its reports are stored.
SHORTENED = {
    "solomons": {"turn limit": 36},
    "tarawa": {"turn limit": 3},
    "atlantic": {"turns per exchange": 6},
    "atlantic-four": {"turns per exchange": 6},
}
REPORTS_STORED = {"solomons": 12, "tarawa": 6, "atlantic": 8, "atlantic-four": 3}

every_scenario = pytest.mark.parametrize("name", catalog.scenario_names())


def rules_of(name):
    return catalog.load_scenario(name, SHORTENED.get(name))


def seeds(name, share=1):
    return range(max(1, FEWER_SEEDS.get(name, SEEDS) // share))


@every_scenario
def test_random_and_computer_play_keeps_every_invariant(name):
    conformance.check_play(rules_of(name), seeds(name))


@every_scenario
def test_no_side_notices_a_change_to_what_it_may_not_know(name):
    applied = conformance.check_twins(rules_of(name), seeds(name))
    assert min(applied.values()) >= 5


@every_scenario
def test_imagined_states_fit_the_view_and_plans_are_legal(name):
    # Random Allies, as in the Atlantic's first seed, can lose in a single exchange.
    tried = seeds(name, share=1 if name == "atlantic" else 3)
    imagined = conformance.check_search(rules_of(name), tried)
    assert imagined == 0 if name == "convoy-drill" else imagined >= 4


@every_scenario
def test_the_order_of_files_and_lines_changes_nothing(name):
    conformance.check_order_of_arrival(rules_of(name), seeds(name, share=3))


@every_scenario
def test_every_hash_seed_gives_the_same_games(name):
    conformance.check_hash_seeds(rules_of(name), seeds(name, share=4))


@pytest.mark.parametrize(
    ("name", "side"), [(each.name, side) for each in catalog.scenarios() for side in each.sides]
)
def test_the_stored_playthrough_is_unchanged(name, side, request):
    """If views change on purpose, raise the edition and run `pytest --rewrite`."""
    reports = conformance.playthrough(catalog.load_scenario(name), side, PLAYTHROUGH_SEED)
    text = f"\n{'=' * 100}\n\n".join(islice(reports, REPORTS_STORED.get(name)))
    stored = PLAYTHROUGHS / f"{name}-{side}.txt"
    if request.config.getoption("rewrite"):
        stored.write_text(text, "utf-8")
    assert text == stored.read_text("utf-8")


class ShowsMines(ConvoyDrill):
    def observe(self, state, side):
        mines = " ".join(state.flotillas[each].mine for each in sorted(state.flotillas))
        return replace(super().observe(state, side), mine=mines)


class TellsOfMines(ConvoyDrill):
    def resolve(self, state, orders, dice, journal):
        super().resolve(state, orders, dice, journal)
        for told in list(journal.told):
            if isinstance(told.event, Mined):
                journal.tell(told.event.side, told.event)

    def brief(self, view):
        return super().brief(replace(view, events=()))


class LetsMinesMoveTheDice(ConvoyDrill):
    def resolve(self, state, orders, dice, journal):
        mines = sorted(flotilla.mine for flotilla in state.flotillas.values())
        super().resolve(state, orders, dice.within(*mines), journal)


class ReportsThroughASideDoor(ConvoyDrill):
    def observe(self, state, side):
        self.peeked = [flotilla.mine for flotilla in state.flotillas.values()]
        return super().observe(state, side)

    def brief(self, view):
        return replace(super().brief(view), news=tuple(self.peeked))


class HasAnIdleTwin(ConvoyDrill):
    def twins(self):
        return [Twin("nothing", lambda state, side, rng: True)]


class HasATwinThatNeverApplies(ConvoyDrill):
    def twins(self):
        return [Twin("never", lambda state, side, rng: False)]


class LosesABoat(ConvoyDrill):
    def resolve(self, state, orders, dice, journal):
        super().resolve(state, orders, dice, journal)
        state.flotillas["east"].boats.pop()


class LeansOnTheOrderOfAMapping(ConvoyDrill):
    def resolve(self, state, orders, dice, journal):
        super().resolve(state, orders, dice, journal)
        next(iter(state.flotillas.values())).score += 1


class AdvisesBadly(ConvoyDrill):
    def advise(self, view, rng):
        return {"fuel": 99}


@pytest.mark.parametrize(
    ("faulty", "check", "fault"),
    [
        (ShowsMines, conformance.check_twins, "shows in the view"),
        (TellsOfMines, conformance.check_twins, "shows in the next view"),
        (LetsMinesMoveTheDice, conformance.check_twins, "shows in the next view"),
        (ReportsThroughASideDoor, conformance.check_twins, "shows in what is made from"),
        (HasAnIdleTwin, conformance.check_twins, "changed nothing"),
        (HasATwinThatNeverApplies, conformance.check_twins, "no position suited"),
        (LosesABoat, conformance.check_play, "east Cedar vanished"),
        (LeansOnTheOrderOfAMapping, conformance.check_play, "storage changed the result"),
        (AdvisesBadly, conformance.check_play, "order was dropped"),
    ],
)
def test_a_planted_fault_is_caught(faulty, check, fault):
    rules = faulty(catalog.load_scenario("convoy-drill").scenario)
    with pytest.raises(AssertionError, match=fault):
        check(rules, range(SEEDS))
