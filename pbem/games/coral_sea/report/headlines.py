"""The few sentences that open a report, the gravest first."""

from collections.abc import Iterator, Sequence

from pbem.engine.prose import capitalised, listed
from pbem.games.coral_sea.model.events import ActionKind, ControlChecked, DummyExposed, Landed
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.orders.wording import describe_ships, the, who, within
from pbem.games.coral_sea.report import intelligence
from pbem.games.coral_sea.report.actions import Fight
from pbem.games.coral_sea.rules.view import CoralSeaView


def headlines(theatre: Theatre, view: CoralSeaView, fights: Sequence[Fight]) -> tuple[str, ...]:
    scenes = dict.fromkeys(fight.where for fight in fights if fight.is_carrier_battle)
    news = [f"The carriers met {listed(scenes)}."] if scenes else []
    news += _carrier_strikes(fights)
    for fight in (fight for fight in fights if fight.knocked_out):
        bombers = capitalised(f"{fight.whose(fight.began.attacker)} bombers")
        news.append(f"{bombers} knocked out {listed(fight.knocked_out)}.")
    landing = theatre.bases[theatre.scenario.landing.base]
    for event in view.events:
        if isinstance(event, Landed):
            news.append(f"{who(landing.side, view.side)} landed on {landing.name}.")
        elif isinstance(event, DummyExposed) and event.drew_off and not event.by_submarine:
            is_ours = event.side == view.side
            drew = "The enemy went for our dummy" if is_ours else "We went for a dummy"
            news.append(f"{drew} {within(event.area)}.")
    if theatre.is_blind:
        news += intelligence.news(view)
    news += changes_of_control(theatre, view)
    quiet = "No area" if any(fight.hits for fight in fights) else "No ship was hit, and no area"
    return tuple(dict.fromkeys(news)) or (f"{quiet} changed hands.",)


def _carrier_strikes(fights: Sequence[Fight]) -> Iterator[str]:
    strikes = [fight for fight in fights if fight.began.kind is ActionKind.CARRIER_STRIKE]
    is_exchanged = len({fight.began.attacker for fight in strikes}) > 1
    for fight in strikes:
        (party,), ours = fight.began.parties, fight.began.attacker == fight.viewer
        struck = "struck first, at" if is_exchanged and fight is strikes[0] else "struck"
        target = describe_ships(party.ships) if ours else f"our {party.name}"
        yield f"{'Our' if ours else 'Enemy'} carrier aircraft {struck} {target} {fight.where}."


def changes_of_control(theatre: Theatre, view: CoralSeaView) -> Iterator[str]:
    changes = [e for e in view.happened(ControlChecked) if e.before != e.after]
    for side in (view.side, theatre.scenario.enemy_of(view.side)):
        gained = [the(each.area) for each in changes if each.after == side]
        lapsed = [the(each.area) for each in changes if each.before == side and not each.after]
        deeds = [f"took {listed(gained)}"] if gained else []
        holds = "hold" if side == view.side else "holds"
        deeds += [f"no longer {holds} {listed(lapsed, 'or')}"] if lapsed else []
        if deeds:
            yield f"{who(side, view.side)} {', but '.join(deeds)}."
