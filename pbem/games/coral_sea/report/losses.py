"""Each ship and air unit that was lost or harmed in the phase: by what, where, and at what cost."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.briefing import Loss
from pbem.engine.prose import capitalised, listed
from pbem.games.coral_sea.model.events import (
    BaseBombed,
    Ditched,
    Dogfight,
    Harm,
    Reason,
    Scored,
    Shot,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.orders.wording import within
from pbem.games.coral_sea.report.actions import WEAPONS, Fight
from pbem.games.coral_sea.rules.action import UNNAMED_AIR
from pbem.games.coral_sea.rules.view import CoralSeaView

_CARRIER_AIR = "carrier air unit"
_SHOT_DOWN = "shot down"


def losses(theatre: Theatre, fights: Sequence[Fight]) -> tuple[Loss, ...]:
    """Ships that sank come singly, the costliest first. Others that are alike are joined."""
    kinds = {name: each.kind for each in theatre.scenario.ship_classes for name in each.ships}
    land_air = {unit.name for unit in theatre.scenario.land_air}
    blows = [loss for fight in fights for loss in _in_fight(fight)]
    found = list(_allowing_for_doubt(blows, {*kinds, *land_air}))
    gone = {loss.name for loss in found if not loss.is_damage}
    sunk: list[Loss] = []
    alike: dict[tuple[bool, Loss], list[Loss]] = {}
    for loss in found:
        if loss.name in kinds and not loss.is_damage:
            kind = kinds[loss.name]
            title = loss.name if kind is Kind.TRANSPORT else f"{capitalised(kind)} {loss.name}"
            sunk.append(replace(loss, name=title))
        elif not (loss.is_damage and _was_lost(loss.name, gone, {*kinds, *land_air})):
            name = loss.name if loss.name in {*kinds, *land_air} else _CARRIER_AIR
            key = name not in kinds, replace(loss, name="", points=0)
            alike.setdefault(key, []).append(replace(loss, name=name))
    joined = [_joined(alike[key]) for key in sorted(alike, key=lambda key: key[0])]
    return (*sorted(sunk, key=lambda loss: -loss.points), *joined)


def ditchings(view: CoralSeaView) -> Iterator[Loss]:
    for ditched in view.happened(Ditched):
        cause = "by running out of fuel on a wasted strike"
        yield Loss(
            True, listed(ditched.units), "damaged", cause, within(ditched.area), is_damage=True
        )


def _allowing_for_doubt(found: Sequence[Loss], named: set[str]) -> Iterator[Loss]:
    """An enemy air unit that is hit and one that is lost later may be one, if either is unnamed."""
    for at, loss in enumerate(found):
        is_carrier_air = loss.is_damage and not loss.ours and loss.name not in named
        later = [e for e in found[at:] if not (e.ours or e.is_damage or e.name in named)]
        names = [loss.name, *(each.name for each in later if each.fate == _SHOT_DOWN)]
        if is_carrier_air and later and UNNAMED_AIR in names:
            yield replace(loss, fate="hit", place=f"{loss.place}, perhaps among those lost")
        else:
            yield loss


def _was_lost(name: str, gone: set[str], named: set[str]) -> bool:
    """`Shoho Air 1` goes down with Shoho. One whose name we were not told cannot be known again."""
    carrier = name.rpartition(" Air ")[0]
    return carrier in gone or (name in gone and not named.isdisjoint((name, carrier)))


def _joined(alike: Sequence[Loss]) -> Loss:
    names = [loss.name for loss in alike if loss.name != _CARRIER_AIR]
    if unnamed := len(alike) - len(names):
        names.append(f"{unnamed} {_CARRIER_AIR}{'s' * (unnamed > 1)}")
    return replace(alike[0], name=listed(names), points=sum(loss.points for loss in alike))


def _in_fight(fight: Fight) -> Iterator[Loss]:
    """A unit's points are announced just after the blow that cost them."""
    name = fate = cause = ""
    for event in fight.events:
        match event:
            case Shot(harm=harm, ship=name):
                is_ours, fate, cause = (
                    event.side != fight.viewer,
                    "sunk",
                    f"by {WEAPONS[event.weapon][0]}",
                )
            case Dogfight(harm=harm, victim=name):
                is_ours, fate, cause = event.side != fight.viewer, _SHOT_DOWN, "by fighters"
            case BaseBombed(flak=harm, bomber=name):
                is_ours, fate, cause = event.side == fight.viewer, _SHOT_DOWN, "by flak"
            case Scored(reason=Reason.SHIP_LOST | Reason.AIR_LOST):
                is_ours = event.side == fight.viewer
                name = name if fate == _SHOT_DOWN else event.subject
                yield Loss(is_ours, name, fate, cause, fight.where, -event.points)
                if event.reason is Reason.SHIP_LOST:
                    fate, cause = "lost", f"with {event.subject}"
                continue
            case _:
                continue
        if harm is Harm.DAMAGED:
            yield Loss(is_ours, name, "damaged", cause, fight.where, is_damage=True)
