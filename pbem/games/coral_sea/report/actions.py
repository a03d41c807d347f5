"""Battles and raids in words: a paragraph for each, and then every roll."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from pbem.engine.briefing import Account, Line
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionEnded,
    ActionKind,
    BaseBombed,
    CoralSeaEvent,
    Dogfight,
    FirstStrike,
    Harm,
    RoundBegan,
    Shot,
    StrikeLaunched,
    TargetDrawn,
    Weapon,
    Withdrew,
)
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.orders.wording import describe_ships, were, who, within

_WEAPONS = {
    Weapon.BOMB: ("bombs", "CS-27"),
    Weapon.TORPEDO: ("torpedoes", "CS-33"),
    Weapon.DEPTH_CHARGE: ("depth charges", "CS-21"),
    Weapon.GUN: ("gunfire", "CS-34"),
}


@dataclass
class Fight:
    """One action's events, as one side saw them."""

    viewer: str
    began: ActionBegan
    events: list[CoralSeaEvent] = field(default_factory=list)

    @property
    def where(self) -> str:
        place = self.began.place
        return f"over {place}" if self.began.kind is ActionKind.RAID else within(place)

    @property
    def is_carrier_battle(self) -> bool:
        return len({e.side for e in self.events if isinstance(e, StrikeLaunched)}) == 2

    @property
    def hits(self) -> list[Shot]:
        """The last hit on each ship."""
        shots = (e for e in self.events if isinstance(e, Shot) and e.harm is not Harm.NONE)
        return list({shot.ship: shot for shot in shots}.values())

    @property
    def knocked_out(self) -> list[str]:
        return [e.facility for e in self.events if isinstance(e, BaseBombed) and e.roll.success]

    def whose(self, side: str) -> str:
        return "our" if side == self.viewer else "enemy"

    def account(self) -> Account:
        lines = tuple(_misses_joined(self._lines()))
        return Account(self._title(), lines, " ".join([self._opening(), *self._results()]))

    def _title(self) -> str:
        kind = self.began.kind
        if kind is ActionKind.RAID:
            origin = self.began.flown_from or "carriers"
            return f"Air raid on {self.began.place}, from {origin}"
        if self.is_carrier_battle:
            return f"Carrier battle {self.where}"
        names = {ActionKind.AIR_ATTACK: "Air attack", ActionKind.HUNT: "Submarine hunt"}
        fallback = "Action" if self._forces(self.began.attacker) else "Submarine attack"
        return f"{names.get(kind, fallback)} {self.where}"

    def _forces(self, side: str, *, enemy_of: bool = False) -> str:
        return listed(
            party.name
            if all(ship.kind is Kind.SUBMARINE for ship in party.ships)
            else f"{party.name} ({describe_ships(party.ships)})"
            for party in self.began.parties
            if (party.side == side) != enemy_of
        )

    def _opening(self) -> str:
        began = self.began
        attackers = self._forces(began.attacker) or listed(began.aircraft)
        defenders = self._forces(began.attacker, enemy_of=True)
        whose = self.whose(began.attacker)
        if began.kind is ActionKind.RAID:
            return f"{attackers or capitalised(whose) + ' carrier aircraft'} raided {began.place}."
        attackers = attackers or ("Our submarine" if whose == "our" else "An enemy submarine")
        if began.kind is ActionKind.DAWN:
            return f"Dawn found {attackers} in the same waters as {defenders}."
        verbs = {ActionKind.INTERCEPTION: "intercepted", ActionKind.HUNT: "hunted"}
        return capitalised(f"{attackers} {verbs.get(began.kind, 'attacked')} {defenders}.")

    def _results(self) -> Iterator[str]:
        results = [*self._air_losses(), *ship_losses(self.hits)]
        if self.knocked_out:
            results.append(f"{were(self.knocked_out)} knocked out.")
        elif self.began.kind is ActionKind.RAID:
            results.append("The base was not harmed.")
        elif not self.hits:
            results.append("No ship was hit.")
        yield from results
        if gone := [event.name for event in self.events if isinstance(event, Withdrew)]:
            yield f"{listed(gone)} withdrew to port."

    def _air_losses(self) -> Iterator[str]:
        harms = [
            *((e.side != self.viewer, e.harm) for e in self.events if isinstance(e, Dogfight)),
            *((e.side == self.viewer, e.flak) for e in self.events if isinstance(e, BaseBombed)),
        ]
        for ours, side in ((True, "We"), (False, "The enemy")):
            destroyed = harms.count((ours, Harm.DESTROYED))
            if steps := destroyed + harms.count((ours, Harm.DAMAGED)):
                lost = f", with {counted(destroyed, 'unit')} destroyed" if destroyed else ""
                yield f"{side} lost {counted(steps, 'step')} of aircraft{lost}."

    def _lines(self) -> Iterator[Line]:
        rounds = sum(isinstance(event, RoundBegan) for event in self.events)
        for event in self.events:
            match event:
                case RoundBegan() if rounds > 1:
                    yield Line(f"Round {event.number}.", "CS-34")
                case FirstStrike(contest=contest):
                    first = who(contest.winner, self.viewer)
                    yield Line.contested(f"{first} struck first.", contest, "CS-36")
                case StrikeLaunched():
                    yield Line(self._launch(event), "CS-31")
                case Dogfight():
                    yield _dogfight(event)
                case TargetDrawn():
                    yield Line.drawn(
                        f"{event.attacker} went for {event.ship}.", event.roll, "CS-32"
                    )
                case Shot():
                    yield _shot(event)
                case BaseBombed():
                    yield _base_bombing(event)
                case Withdrew(deadlock=deadlock):
                    why = "could force no result, and" if deadlock else "broke off and"
                    yield Line(f"{event.name} {why} made for port.", "CS-34")

    def _launch(self, strike: StrikeLaunched) -> str:
        escorts = f" and {counted(strike.escorts, 'escort')}" if strike.escorts else ""
        met = counted(strike.fighters, "fighter") if strike.fighters else "no fighters"
        whose = "Our" if strike.side == self.viewer else "An enemy"
        return f"{whose} strike of {counted(strike.bombers, 'bomber')}{escorts} met {met}."


def ship_losses(hits: Iterable[Shot], where: str = "") -> Iterator[str]:
    groups: dict[tuple[bool, Weapon], list[str]] = {}
    for shot in hits:
        groups.setdefault((shot.harm is Harm.DAMAGED, shot.weapon), []).append(shot.ship)
    for (afloat, weapon), ships in sorted(groups.items()):
        fate = f"{'damaged' if afloat else 'sunk'} by {_WEAPONS[weapon][0]}"
        yield f"{were(ships)} {fate} {where}".strip() + "."


def fights(viewer: str, events: Iterable[CoralSeaEvent]) -> list[Fight]:
    found: list[Fight] = []
    in_action = False
    for event in events:
        if isinstance(event, ActionBegan):
            found.append(Fight(viewer, event))
        elif in_action:
            found[-1].events.append(event)
        in_action = isinstance(event, ActionBegan) or (
            in_action and not isinstance(event, ActionEnded)
        )
    return found


def _misses_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """One line for a run of misses by one firer at one target, with every roll in it."""
    for _, alike in groupby(lines, key=lambda line: (line.text, line.odds, line.telling)):
        first, *rest = alike
        if first.telling or not (first.dice and rest):
            yield from (first, *rest)
            continue
        parts = [line.dice.removeprefix("rolled ").partition(", ") for line in (first, *rest)]
        yield replace(first, dice=f"rolled {', '.join(part[0] for part in parts)}, {parts[0][2]}")


def _dogfight(event: Dogfight) -> Line:
    deed = {
        Harm.NONE: f"missed {event.victim}",
        Harm.DAMAGED: f"turned back {event.victim}, damaged",
        Harm.DESTROYED: f"shot down {event.victim}",
    }[event.harm]
    over = f", over {event.over_port}" if event.over_port else ""
    rule = "CS-25" if event.over_port else "CS-26" if event.against_fighter else "CS-24"
    return Line.rolled(capitalised(f"{event.fighter} {deed}{over}."), event.roll, rule)


def _shot(shot: Shot) -> Line:
    weapon, rule = _WEAPONS[shot.weapon]
    deed = {
        Harm.NONE: f"missed {shot.ship}",
        Harm.DAMAGED: f"hit {shot.ship}",
        Harm.DESTROYED: f"sank {shot.ship}",
    }[shot.harm]
    rule = "CS-30" if shot.harm is Harm.DESTROYED else rule
    return Line.rolled(f"{shot.firer} {deed} with {weapon}.", shot.roll, rule)


def _base_bombing(event: BaseBombed) -> Line:
    deed = {
        Harm.NONE: "knocked out" if event.roll.success else "missed",
        Harm.DAMAGED: "lost a step to flak over",
        Harm.DESTROYED: "fell to flak over",
    }[event.flak]
    return Line.rolled(capitalised(f"{event.bomber} {deed} {event.facility}."), event.roll, "CS-38")
