"""A Tarawa report: the news, the turn, and the position."""

from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Table
from pbem.engine.prose import counted, listed
from pbem.games.tarawa.model.events import Captured
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import Stage, stacks
from pbem.games.tarawa.orders.wording import conditions, ground_of, make_up, squads
from pbem.games.tarawa.report import story
from pbem.games.tarawa.report.losses import losses
from pbem.games.tarawa.report.setbacks import setbacks
from pbem.games.tarawa.report.sightings import may_be_seen_since, old_sightings
from pbem.games.tarawa.rules import victory
from pbem.games.tarawa.rules.view import Known, TarawaView

_BEFORE = {
    Stage.JAPANESE_SET_UP: "before the Japanese set-up",
    Stage.US_PLACEMENT: "before the Marines are placed",
    Stage.BATTLE: "before turn 1",
}


def brief(island: Island, view: TarawaView) -> Briefing:
    known = view.known
    sections: list[Account | Table] = [*story.accounts(view)]
    sections.append(_our_forces(island, known))
    if known.stage is not Stage.JAPANESE_SET_UP:
        sections.append(_the_enemy(island, known))
    turns = island.scenario.turns
    return Briefing(
        moment=f"end of turn {known.turn} of {turns}" if known.turn else _BEFORE[known.stage],
        score=victory.score(known),
        news=tuple(_news(island, view) if known.turn else _opening(known)),
        ahead=() if view.outcome else tuple(_ahead(island, known)),
        sections=tuple(sections),
        losses=tuple(losses(island, view)),
        setbacks=tuple(setbacks(view)),
        score_note=_score_note(island, view),
    )


def _score_note(island: Island, view: TarawaView) -> str:
    scenario, terms = island.scenario, island.scenario.victory
    note = f"The score counts who holds {listed(terms.objectives)}."
    if points := terms.points:
        note = (
            f"Each of {listed(terms.objectives)} scores {points.each_turn} a turn for its holder, "
            f"and {points.at_the_end} in the last. The enemy's losses score too."
        )
        note += f" Japan started with {points.head_start}." * bool(points.head_start)
    if view.outcome and view.outcome.grade == victory.BY_ANNIHILATION:
        return f"{note} It did not decide the game, since a side with no infantry left loses."
    if points:
        return f"{note} The higher score wins after turn {scenario.turns}."
    return (
        f"{note} After turn {scenario.turns} the Marines {'needed' if view.outcome else 'need'} "
        f"{terms.held_for_a_draw + 1} to win and {terms.held_for_a_draw} to draw, or one more "
        f"with over {squads(_bearable_losses(island))} squads lost."
    )


def _bearable_losses(island: Island) -> int:
    _, had = victory.marine_losses(island.scenario, ())
    return had * island.scenario.victory.heavy_losses_percent // 100


def _opening(known: Known) -> Iterator[str]:
    if known.stage is Stage.JAPANESE_SET_UP:
        yield "Betio, 20 November. The barrage has lifted, and the boats are at the reef."
    elif known.stage is Stage.BATTLE:
        yield "The first wave is in the surf."
    elif known.side == US:
        positions = counted(len(known.contacts), "enemy position")
        yield f"We can make out {positions}, but not who is there."
    else:
        yield "The garrison is at its posts."
    if known.works.wire:
        yield f"Wire lies in {listed(known.works.wire)}."


def _news(island: Island, view: TarawaView) -> Iterator[str]:
    if not view.happened(Captured):
        yield "No objective changed hands."
    yield from story.headlines(island, view)
    if island.scenario.victory.points:
        held = [place for place, holder in view.known.holders.items() if holder == view.side]
        gained = len(held) * victory.worth_of_an_objective(island.scenario, view.known.turn)
        yield (
            f"We hold {listed(sorted(held))}, for {counted(gained, 'point')}."
            if held
            else "We hold no objective."
        )
    lost, had = victory.marine_losses(island.scenario, view.known.units)
    if view.side == US and lost:
        price = ", which is too high a price" * (lost > _bearable_losses(island))
        yield f"Our losses stand at {squads(lost)} of {squads(had)} squads{price}."


def _ahead(island: Island, known: Known) -> Iterator[str]:
    if known.stage is Stage.BATTLE:
        turn, turns = known.turn + 1, island.scenario.turns
        yield "Next is the last turn." if turn == turns else f"Next is turn {turn} of {turns}."
        if (known.side, turn) == (JAPAN, 1):
            yield "We have no prep fire in it."
        if turn == 1 and known.side == US and island.scenario.naval_gunfire.ships:
            yield "The destroyers fire only where they are told to."
        if turn == 1:
            yield "A stack that is left alone fires at its best target."
            yield "The rulebook lists the standing orders that can change that."
    elif (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        yield "Set up in secret. You start from a set-up that was drawn at random."
        yield "Dummies and the hidden squad need jungle, a building or a trench."
    elif (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        yield "Place the first wave in the ocean beside the shore. You start from a usual plan."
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
    for old in old_sightings(island, known):
        doubt = ", and perhaps elsewhere since" * (
            island.edition == 1 and may_be_seen_since(known, old)
        )
        sightings.append((old, (f"turn {old.turn}" if old.turn else "before landing") + doubt))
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
