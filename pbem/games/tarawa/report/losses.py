"""Who was lost or lastingly harmed in a turn, where, and by what."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from pbem.engine.briefing import Loss
from pbem.engine.prose import capitalised, listed
from pbem.games.tarawa.model.events import (
    Aimed,
    Befell,
    Fate,
    Fired,
    Moved,
    Phase,
    Trial,
    Who,
)
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.orders.wording import tally
from pbem.games.tarawa.rules.demolition import CHARGE
from pbem.games.tarawa.rules.points import cost_of
from pbem.games.tarawa.rules.view import TarawaView

FATAL = {
    Fate.BURNED: "burned out",
    Fate.DESTROYED: "knocked out",
    Fate.KILLED: "killed",
    Fate.CUT_OFF: "lost",
}
HARMFUL = {
    **FATAL,
    Fate.IMMOBILISED: "immobilised",
    Fate.RUINED: "left without its {weapon}",
    Fate.SILENCED: "left without machine-gunners",
    Fate.REDUCED: "cut to half strength",
    Fate.STEPPED_DOWN: "worn down",
    Fate.WOUNDED: "wounded",
}
"""The gravest first."""

_BY_TRIAL = {
    Trial.INTERDICTION: "by fire while fleeing",
    Trial.RALLY: "by a failed rally",
    Trial.REPAIR: "by a failed repair",
    Trial.FREEING: "by bogging",
    Trial.SURVIVAL: "aboard a wrecked vehicle",
}
_BY_PHASE = {
    Phase.RALLY: _BY_TRIAL[Trial.RALLY],
    Phase.SCOUTING: "by a sniper",
    Phase.NAVAL_GUNFIRE: "by naval gunfire",
    Phase.ROUT: _BY_TRIAL[Trial.INTERDICTION],
    Phase.CLOSE_COMBAT: "by close combat",
    Phase.END: _BY_TRIAL[Trial.RALLY],
}
_IN_FLIGHT = {Fate.CUT_OFF: "with no way to flee", Fate.RUINED: "on fleeing"}
_MOST_ENTRIES = 4
"""For one side, hex by hex. With more, those who met one fate by one cause share an entry."""


class _Cause(NamedTuple):
    words: str
    posts: tuple[str, ...] = ()
    """The hexes that the fire came from."""


class _Casualty(msgspec.Struct, eq=False):
    who: Who
    """As it was before its first harm."""
    looks: tuple[str, str]
    """Its type and hex now, by which alone an enemy can be known again."""
    harms: list[tuple[Befell, _Cause]] = []
    """Each with its cause."""

    @property
    def gravest(self) -> tuple[Befell, _Cause]:
        return min(reversed(self.harms), key=lambda harm: list(HARMFUL).index(harm[0].fate))

    @property
    def is_lost(self) -> bool:
        return any(event.fate in FATAL for event, _ in self.harms)

    @property
    def fate(self) -> str:
        events = [self.gravest[0]] if self.is_lost else [event for event, _ in self.harms]
        return listed(dict.fromkeys(HARMFUL[e.fate].format(weapon=e.weapon) for e in events))


def losses(island: Island, view: TarawaView) -> Iterator[Loss]:
    everyone = sorted(
        _casualties(island, view), key=lambda c: list(HARMFUL).index(c.gravest[0].fate)
    )
    for ours in (True, False):
        casualties = [each for each in everyone if (each.who.side == view.side) == ours]
        groups = _grouped(casualties, by_place=True)
        if len(groups) > _MOST_ENTRIES:
            groups = _grouped(casualties, by_place=False)
        yield from (_entry(island, group, ours=ours) for group in groups)


def _grouped(casualties: Sequence[_Casualty], *, by_place: bool) -> list[list[_Casualty]]:
    groups: dict[tuple[str, str], list[_Casualty]] = {}
    for each in casualties:
        event, cause = each.gravest
        groups.setdefault((each.fate, event.who.at if by_place else cause.words), []).append(each)
    return list(groups.values())


def _entry(island: Island, group: Sequence[_Casualty], *, ours: bool) -> Loss:
    # The places are listed in the same order as the names.
    group = sorted(group, key=lambda each: each.who.name or each.who.type)
    units = [each.who for each in group]
    name = listed(who.name for who in units) if ours else tally(who.type for who in units)
    posts: dict[str, set[str]] = {}
    for _, cause in (each.gravest for each in group):
        posts.setdefault(cause.words, set()).update(cause.posts)
    causes = (
        f"{words} (from {listed(sorted(at))})" if at else words for words, at in posts.items()
    )
    places = listed(dict.fromkeys(each.gravest[0].who.at for each in group))
    harms = (event for each in group for event, _ in each.harms)
    points = sum(cost_of(island.scenario, event.who.type, event.fate) for event in harms)
    return Loss(
        ours,
        capitalised(name),
        group[0].fate,
        listed(causes, "or"),
        f"in {places}",
        points=points if island.scenario.victory.points else 0,
        is_damage=not group[0].is_lost,
    )


def _casualties(island: Island, view: TarawaView) -> list[_Casualty]:
    found: list[_Casualty] = []
    attack: Fired | Aimed | None = None
    checked: list[_Casualty] = []
    for event in view.events:
        if isinstance(event, Fired | Aimed):
            attack, checked = event, []
        elif isinstance(event, Moved):
            for who in event.units:
                if moved := _known_as(found, who, event.start):
                    moved.looks = who.type, event.end
        elif isinstance(event, Befell) and event.fate in HARMFUL:
            who, is_check = event.who, event.trial is Trial.MORALE
            # One attack tests each unit once, so a second check is of another that looks alike.
            candidates = [each for each in found if who.name or not (is_check and each in checked)]
            if not (casualty := _known_as(candidates, who, who.at)):
                found.append(casualty := _Casualty(who, (who.type, who.at)))
            checked += [casualty] * is_check
            casualty.harms.append((event, _cause(event, attack)))
            design = island.types[who.type]
            lesser = {Fate.STEPPED_DOWN: design.steps_to, Fate.REDUCED: design.reduces_to}
            casualty.looks = lesser.get(event.fate) or who.type, who.at
    return found


def _known_as(found: Sequence[_Casualty], who: Who, place: str) -> _Casualty | None:
    alike = (each for each in found if (each.who.side, each.who.name) == (who.side, who.name))
    living = (each for each in alike if not each.is_lost)
    return next((each for each in living if who.name or each.looks == (who.type, place)), None)


def _cause(event: Befell, attack: Fired | Aimed | None) -> _Cause:
    """The results of an attack are told straight after it."""
    if event.trial in _BY_TRIAL:
        return _Cause(_BY_TRIAL[event.trial])
    if event.phase in _BY_PHASE:
        return _Cause(_IN_FLIGHT.get(event.fate) or _BY_PHASE[event.phase])
    if attack is None or (attack.phase, attack.target) != (event.phase, event.who.at):
        return _Cause("by unseen fire")
    if isinstance(attack, Aimed):
        return _Cause(f"by a {attack.weapon}", (attack.firer.at,))
    if CHARGE in attack.weapons:
        is_own = attack.firers[0].side == event.who.side
        return _Cause("by a friendly charge" if is_own else f"by a {CHARGE}")
    return _Cause("by fire", tuple(who.at for who in attack.firers))
