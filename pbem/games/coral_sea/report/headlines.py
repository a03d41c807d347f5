"""The few sentences that open a report, the gravest first."""

from collections.abc import Iterator, Sequence

from pbem.engine.prose import listed
from pbem.games.coral_sea.model.events import ControlChecked, DummyExposed, Harm, Landed
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.orders.wording import describe_kinds, the, who, within
from pbem.games.coral_sea.report.actions import Fight, ship_losses
from pbem.games.coral_sea.rules.view import CoralSeaView

_MOST_SHIPS_TOLD_SINGLY = 3


def headlines(theatre: Theatre, view: CoralSeaView, fights: Sequence[Fight]) -> tuple[str, ...]:
    scenes = dict.fromkeys(fight.where for fight in fights if fight.is_carrier_battle)
    news = [f"The carriers met {listed(scenes)}."] if scenes else []
    news += _ships(theatre, view, fights)
    if wrecked := [facility for fight in fights for facility in fight.knocked_out]:
        news.append(f"Bombers knocked out {listed(wrecked)}.")
    landing = theatre.bases[theatre.scenario.landing.base]
    for event in view.events:
        if isinstance(event, Landed):
            news.append(f"{who(landing.side, view.side)} landed on {landing.name}.")
        elif isinstance(event, DummyExposed) and event.drew_off and not event.by_submarine:
            is_ours = event.side == view.side
            drew = "The enemy went for our dummy" if is_ours else "We went for a dummy"
            news.append(f"{drew} {within(event.area)}.")
    news += _areas(theatre, view)
    return tuple(dict.fromkeys(news)) or ("No ship was hit, and no area changed hands.",)


def _ships(theatre: Theatre, view: CoralSeaView, fights: Sequence[Fight]) -> Iterator[str]:
    """Every carrier that was hit. Other ships one by one if they are few, or else as a toll."""
    designs = {name: each for each in theatre.scenario.ship_classes for name in each.ships}
    last_hits = {shot.ship: shot for fight in fights for shot in fight.hits}
    carriers = {name for name in last_hits if designs[name].kind.carries_aircraft}
    told = set(last_hits) if len(last_hits) <= _MOST_SHIPS_TOLD_SINGLY else carriers
    # If there was one carrier battle, the previous headline has already named its place.
    battles = [fight for fight in fights if fight.is_carrier_battle]
    battles = battles if len(battles) == 1 else []
    fights = sorted(fights, key=lambda fight: fight not in battles)
    for names in (carriers, told - carriers):
        for fight in fights:
            hits = [hit for hit in fight.hits if hit.ship in names and last_hits[hit.ship] is hit]
            yield from ship_losses(
                hits, "" if names is carriers and fight in battles else fight.where
            )
    others = [name for name in last_hits if name not in told]
    for side in (view.side, theatre.scenario.enemy_of(view.side)):
        own = [name for name in others if designs[name].side == side]
        if sunk := [designs[name].kind for name in own if last_hits[name].harm is Harm.DESTROYED]:
            yield f"{who(side, view.side)} lost {listed(describe_kinds(sunk).split(', '))}."
        elif own:
            yield f"{who(side, view.side)} had {listed(own)} damaged."


def _areas(theatre: Theatre, view: CoralSeaView) -> Iterator[str]:
    changes = [e for e in view.happened(ControlChecked) if e.before != e.after]
    for side in (view.side, theatre.scenario.enemy_of(view.side)):
        gained = [the(each.area) for each in changes if each.after == side]
        lapsed = [the(each.area) for each in changes if each.before == side and not each.after]
        deeds = [f"took {listed(gained)}"] if gained else []
        holds = "hold" if side == view.side else "holds"
        deeds += [f"no longer {holds} {listed(lapsed, 'or')}"] if lapsed else []
        if deeds:
            yield f"{who(side, view.side)} {', but '.join(deeds)}."
