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
    CaughtRearming,
    CoralSeaEvent,
    Dogfight,
    FirstStrike,
    GunRange,
    Harm,
    RangeClosed,
    RoundBegan,
    Shot,
    StrikeLaunched,
    TargetDrawn,
    Weapon,
    Withdrew,
)
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.orders.wording import describe_ships, owned, were, who, within

WEAPONS = {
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
    tag: str
    events: list[CoralSeaEvent] = field(default_factory=list)

    @property
    def where(self) -> str:
        place = self.began.place
        return f"over {place}" if self.began.kind is ActionKind.RAID else within(place)

    @property
    def is_carrier_battle(self) -> bool:
        flying = (e for e in self.events if isinstance(e, StrikeLaunched | CaughtRearming))
        return len({each.side for each in flying}) == 2 and len(self.began.parties) > 1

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
        return Account(self._title(), lines, self.story(in_full=True), tag=self.tag)

    def story(self, *, in_full: bool) -> str:
        """In full, it says what ships each force had."""
        return " ".join(map(capitalised, [self._opening(in_full), *self._results()]))

    def _owned(self, name: str, side: str) -> str:
        return owned(name, side, self.viewer)

    def _foe(self, name: str, side: str) -> str:
        """A unit that is not that side's."""
        return owned(name, "" if side == self.viewer else self.viewer, self.viewer)

    def _title(self) -> str:
        kind = self.began.kind
        if kind is ActionKind.RAID:
            origin = self.began.flown_from or "carriers"
            return f"Air raid on {self.began.place}, from {origin}"
        if self.is_carrier_battle:
            return f"Carrier battle {self.where}"
        names = {
            ActionKind.AIR_ATTACK: "Air attack",
            ActionKind.HUNT: "Submarine hunt",
            ActionKind.CARRIER_STRIKE: "Carrier strike",
        }
        fallback = "Action" if self._forces(self.began.attacker) else "Submarine attack"
        return f"{names.get(kind, fallback)} {self.where}"

    def _forces(self, side: str, *, enemy_of: bool = False, in_full: bool = False) -> str:
        parties = [party for party in self.began.parties if (party.side == side) != enemy_of]
        names = [
            f"{party.name} ({describe_ships(party.ships)})"
            if in_full and any(ship.kind is not Kind.SUBMARINE for ship in party.ships)
            else party.name
            for party in parties
        ]
        return listed([self._owned(names[0], parties[0].side), *names[1:]]) if names else ""

    def _opening(self, in_full: bool) -> str:
        began = self.began
        aircraft = self._owned(listed(began.aircraft), began.attacker) if began.aircraft else ""
        attackers = self._forces(began.attacker, in_full=in_full) or aircraft
        defenders = self._forces(began.attacker, enemy_of=True, in_full=in_full)
        whose = self.whose(began.attacker)
        if began.kind is ActionKind.RAID:
            return f"{attackers or capitalised(whose) + ' carrier aircraft'} raided {began.place}."
        if began.kind is ActionKind.CARRIER_STRIKE:
            return f"{capitalised(whose)} carrier aircraft found {defenders}."
        attackers = attackers or self._owned("a submarine", began.attacker)
        if began.kind is ActionKind.DAWN:
            return f"Dawn found {attackers} in the same waters as {defenders}."
        verbs = {ActionKind.INTERCEPTION: "intercepted", ActionKind.HUNT: "hunted"}
        return capitalised(f"{attackers} {verbs.get(began.kind, 'attacked')} {defenders}.")

    def _results(self) -> Iterator[str]:
        turns = (e for e in self.events if isinstance(e, CaughtRearming | RangeClosed))
        results = [*map(self._turn_of_battle, turns), *self._air_losses(), *self._ship_losses()]
        if self.knocked_out:
            results.append(f"{self._foe(were(self.knocked_out), self.began.attacker)} knocked out.")
        elif self.began.kind is ActionKind.RAID:
            results.append("The base was not harmed.")
        elif not self.hits:
            results.append("No ship was hit.")
        yield from results
        if gone := [self._owned(e.name, e.side) for e in self.events if isinstance(e, Withdrew)]:
            yield f"{listed(gone)} withdrew to port."

    def _turn_of_battle(self, event: CaughtRearming | RangeClosed) -> str:
        if isinstance(event, CaughtRearming):
            force = capitalised(self._owned(event.name, event.side))
            return f"{force} was caught rearming."
        closing = who(event.sides[0], self.viewer) if len(event.sides) == 1 else "Both sides"
        return {
            GunRange.BY_ORDER: f"{closing} closed to gun range.",
            GunRange.BY_NIGHT: "The night had brought the ships within gun range.",
            GunRange.AIRCRAFT_SPENT: "With the aircraft spent, the ships came to gun range.",
        }[event.why]

    def _ship_losses(self) -> Iterator[str]:
        groups: dict[tuple[bool, str, Weapon], list[str]] = {}
        for shot in self.hits:
            groups.setdefault((shot.harm is Harm.DAMAGED, shot.side, shot.weapon), []).append(
                shot.ship
            )
        for (afloat, firer, weapon), ships in sorted(groups.items()):
            fate = f"{'damaged' if afloat else 'sunk'} by {WEAPONS[weapon][0]}"
            yield f"{self._foe(were(ships), firer)} {fate}."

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
                case CaughtRearming():
                    yield Line(self._turn_of_battle(event), "CS-68")
                case RangeClosed():
                    yield Line(self._turn_of_battle(event), "CS-67" if event.sides else "CS-66")
                case StrikeLaunched():
                    yield Line(self._launch(event), "CS-31")
                case Dogfight():
                    yield self._dogfight(event)
                case TargetDrawn():
                    yield self._target(event)
                case Shot():
                    yield self._shot(event)
                case BaseBombed():
                    yield self._base_bombing(event)
                case Withdrew(deadlock=deadlock):
                    why = "could force no result, and" if deadlock else "broke off and"
                    yield Line(
                        capitalised(f"{self._owned(event.name, event.side)} {why} made for port."),
                        "CS-34",
                    )

    def _launch(self, strike: StrikeLaunched) -> str:
        escorts = f" and {counted(strike.escorts, 'escort')}" if strike.escorts else ""
        met = counted(strike.fighters, "fighter") if strike.fighters else "no fighters"
        whose = "Our" if strike.side == self.viewer else "An enemy"
        return f"{whose} strike of {counted(strike.bombers, 'bomber')}{escorts} met {met}."

    def _target(self, event: TargetDrawn) -> Line:
        side = next(p.side for p in self.began.parties if event.ship in (s.name for s in p.ships))
        text = f"{self._foe(event.attacker, side)} went for {self._owned(event.ship, side)}."
        return Line.drawn(capitalised(text), event.roll, "CS-32")

    def _dogfight(self, event: Dogfight) -> Line:
        victim = self._foe(event.victim, event.side)
        deed = {
            Harm.NONE: f"missed {victim}",
            Harm.DAMAGED: f"turned back {victim}, damaged",
            Harm.DESTROYED: f"shot down {victim}",
        }[event.harm]
        over = f", over {event.over_port}" if event.over_port else ""
        rule = "CS-25" if event.over_port else "CS-26" if event.against_fighter else "CS-24"
        text = f"{self._owned(event.fighter, event.side)} {deed}{over}."
        return Line.rolled(capitalised(text), event.roll, rule)

    def _shot(self, shot: Shot) -> Line:
        weapon, rule = WEAPONS[shot.weapon]
        deed = {Harm.NONE: "missed", Harm.DAMAGED: "hit", Harm.DESTROYED: "sank"}[shot.harm]
        firer, ship = self._owned(shot.firer, shot.side), self._foe(shot.ship, shot.side)
        rule = "CS-30" if shot.harm is Harm.DESTROYED else rule
        return Line.rolled(capitalised(f"{firer} {deed} {ship} with {weapon}."), shot.roll, rule)

    def _base_bombing(self, event: BaseBombed) -> Line:
        deed = {
            Harm.NONE: "knocked out" if event.roll.success else "missed",
            Harm.DAMAGED: "lost a step to flak over",
            Harm.DESTROYED: "fell to flak over",
        }[event.flak]
        text = f"{self._owned(event.bomber, event.side)} {deed} {event.facility}."
        return Line.rolled(capitalised(text), event.roll, "CS-38")


def fights(viewer: str, events: Iterable[CoralSeaEvent]) -> list[Fight]:
    found: list[Fight] = []
    in_action = False
    for event in events:
        if isinstance(event, ActionBegan):
            found.append(Fight(viewer, event, f"action {len(found) + 1}"))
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
