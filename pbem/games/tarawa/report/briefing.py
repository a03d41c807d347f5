"""A Tarawa report: the news, the turn, and the position."""

from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Table
from pbem.engine.prose import counted, listed
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import Stage, stacks
from pbem.games.tarawa.orders.wording import conditions, ground_of, make_up, squads
from pbem.games.tarawa.report import story
from pbem.games.tarawa.rules import victory
from pbem.games.tarawa.rules.view import Known, TarawaView

_BEFORE = {
    Stage.JAPANESE_SET_UP: "before the Japanese set-up",
    Stage.US_PLACEMENT: "before the Marines are placed",
    Stage.BATTLE: "before turn 1",
}


def brief(island: Island, view: TarawaView) -> Briefing:
    known = view.known
    sections: list[Account | Table] = [*story.hindrances(view), *story.accounts(view)]
    sections.append(_our_forces(island, known))
    if known.stage is not Stage.JAPANESE_SET_UP:
        sections.append(_the_enemy(island, known))
    turns = island.scenario.turns
    return Briefing(
        moment=f"end of turn {known.turn} of {turns}" if known.turn else _BEFORE[known.stage],
        score=victory.score(known.holders),
        news=tuple(_news(island, view) if known.turn else _opening(island, known)),
        ahead=() if view.outcome else tuple(_ahead(island, known)),
        sections=tuple(sections),
    )


def _opening(island: Island, known: Known) -> Iterator[str]:
    terms = island.scenario.victory
    if known.stage is Stage.JAPANESE_SET_UP:
        yield "Betio, 20 November. The barrage has lifted, and the boats are at the reef."
    elif known.stage is Stage.BATTLE:
        yield "The first wave is in the surf."
    elif known.side == US:
        yield f"We can make out {counted(len(known.contacts), 'position')}, but not who is there."
    else:
        yield "The garrison is at its posts."
    if known.works.wire:
        yield f"Wire lies in {listed(known.works.wire)}."
    yield (
        f"To win, the Marines must hold {terms.held_for_a_draw + 1} of "
        f"{listed(terms.objectives)} after {counted(island.scenario.turns, 'turn')}."
    )


def _news(island: Island, view: TarawaView) -> Iterator[str]:
    known = view.known
    yield from list(story.headlines(island, view)) or [
        "No ground changed hands, and no unit was lost."
    ]
    if view.outcome is None:
        yield from _standing(island, known)


def _standing(island: Island, known: Known) -> Iterator[str]:
    held = victory.score(known.holders)[US]
    needed = island.scenario.victory.held_for_a_draw + 1
    marines = "We" if known.side == US else "The Marines"
    yield f"{marines} hold {held or 'none'} of the objectives, and need {needed} to win."
    if known.side == US:
        lost, had = victory.marine_losses(island.scenario, known.units)
        most = had * island.scenario.victory.heavy_losses_percent // 100
        if lost:
            price = "which has cost" if lost > most else f"and more than {squads(most)} will cost"
            yield f"Our losses stand at {squads(lost)} of {squads(had)} squads, {price} us a grade."


def _ahead(island: Island, known: Known) -> Iterator[str]:
    if known.stage is Stage.BATTLE:
        turn, turns = known.turn + 1, island.scenario.turns
        yield "Next is the last turn." if turn == turns else f"Next is turn {turn} of {turns}."
        if (known.side, turn) == (JAPAN, 1):
            yield "We have no prep fire in it."
        if turn == 1:
            yield "A stack that is left alone fires at its best target."
            yield "The rulebook lists the standing orders that can change that."
    elif (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        yield "Set up in secret. The form holds a set-up that was drawn at random."
        yield "Dummies and the hidden squad need jungle, a building or a trench."
    elif (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        yield "Place the first wave in the ocean beside the shore. The form holds a usual plan."
    else:
        yield "Japan sets up first." if known.side == US else "The Marines are placed next."


def _our_forces(island: Island, known: Known) -> Table:
    rows = []
    for name, stack in stacks(known.ours).items():
        others = [unit.name for unit in stack if unit.name != name]
        bound_for = [f"bound for {stack[0].orders.move[-1]}"] if stack[0].orders.move else []
        in_melee = ["in melee"] if stack[0].at in known.enemy else []
        state = ", ".join(filter(None, [conditions(island, stack), *in_melee, *bound_for]))
        title = f"{name}, with {listed(others)}" if others else name
        rows.append((title, stack[0].at, make_up(island, stack), state))
    return Table("Our forces", ("Stack", "Hex", "Strength", "State"), tuple(rows))


def _the_enemy(island: Island, known: Known) -> Table:
    sightings = [(each, "now") for each in known.contacts]
    sightings += [
        (e, f"turn {e.turn}" if e.turn else "before landing") for e in known.old_sightings
    ]
    rows = tuple(
        (
            each.at,
            ground_of(island, each.at),
            make_up(island, each.units),
            conditions(island, each.units),
            when,
        )
        for each, when in sightings
    )
    columns = ("Hex", "Ground", "Strength", "State", "Seen")
    return Table("The enemy", columns, rows, when_empty="None has been seen.")
