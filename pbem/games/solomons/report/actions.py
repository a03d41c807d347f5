"""An action as a paragraph, a diagram and its rolls."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pbem.engine.briefing import Account, Line
from pbem.engine.chart import Diagram, Fate, Figure, Symbol
from pbem.engine.hexes import COMPASS, Hex, within
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Combatant, Deed, Fought, Result
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.wording import units
from pbem.games.solomons.report.chart import FACES
from pbem.games.solomons.report.rolls import called, told
from pbem.games.solomons.rules.battle import board_of
from pbem.games.solomons.rules.view import SolomonsView

_BY_AIR = (ActionKind.STRIKE, ActionKind.AIR_RAID)
_MEANS = {
    Deed.GUNS: "gunfire",
    Deed.SECONDARY: "gunfire",
    Deed.STRAFE: "strafing",
    Deed.PRESS: "antiaircraft fire",
    Deed.NIGHT_LANDING: "a night landing",
}
_FLAK = (Deed.SCREEN, Deed.ANTIAIR)
_HARMS = (Result.HIT, Result.CRIPPLED, Result.DESTROYED)
_NEAR = 3


def stories(theatre: Theatre, view: SolomonsView) -> list["Story"]:
    actions = enumerate(view.happened(Fought), 1)
    return [Story(theatre, view.side, fought, f"action-{number}") for number, fought in actions]


def at_sea(theatre: Theatre, place: Hex) -> str:
    """Such as `off Tulagi`, or `in hex 2012 near Guadalcanal`."""
    island = min(theatre.island_at, key=place.squared_distance)
    if place == island:
        return f"off {theatre.island_at[island]}"
    near = f" near {theatre.island_at[island]}" * (place.distance(island) <= _NEAR)
    return f"in hex {theatre.place_name(place)}{near}"


def scene_of(theatre: Theatre, kind: ActionKind, place: Hex) -> str:
    is_raid = kind in (ActionKind.AIR_RAID, ActionKind.PORT_RAID)
    return f"at {theatre.place_name(place)}" if is_raid else at_sea(theatre, place)


class Story:
    def __init__(self, theatre: Theatre, side: str, fought: Fought, tag: str = "") -> None:
        self.theatre, self.side, self.fought, self.tag = theatre, side, fought, tag
        self.where = scene_of(theatre, fought.kind, fought.hex)
        self.settled = fought.settled or None
        self.is_by_hand = bool(self.settled and self.settled.is_by_hand)
        self.mark = f" ({self.settled.label})" if self.settled else ""
        self.turns = max((blow.turn for blow in fought.blows), default=1)

    def account(self) -> Account:
        fought, clock = self.fought, self.theatre.clock
        when = f"turn {fought.turn}, {clock.date(fought.turn)}"
        title = f"{capitalised(fought.kind)} {self.where}, {when}{self.mark}"
        story = " ".join([self._opening(), *self._course(), *self._results(), *self._ending()])
        story += f" {self.settled.sentence}" if self.settled else ""
        lines = tuple(self._lines())
        return Account(title, lines, story, self._diagram(), appendix=True, tag=self.tag)

    @property
    def name(self) -> str:
        """Such as `an enemy air strike off Tulagi`."""
        whose = "our" if self.fought.attacker == self.side else "an enemy"
        if self.fought.kind is ActionKind.BATTLE:
            whose = "a day" if self.theatre.clock.is_day(self.fought.turn) else "a night"
        return f"{whose} {self.fought.kind} {self.where}{self.mark}"

    def force_of(self, unit: Combatant) -> str:
        """As the reader knows it, or nothing."""
        named = zip(self.fought.units, self.fought.forces or (), strict=False)
        return next((force for each, force in named if each is unit), "")

    def forces(self) -> dict[tuple[str, str], list[Combatant]]:
        """The ships of each force that the reader has a name for, by its side and that name."""
        found: dict[tuple[str, str], list[Combatant]] = {}
        for unit in self.fought.units:
            if not self._flies(unit) and (name := self.force_of(unit)):
                found.setdefault((unit.side, name), []).append(unit)
        return found

    def causes(self, unit: Combatant) -> list[str]:
        """What destroyed it, or else all that damaged it."""
        fought, found = self.fought, []
        for blow in fought.blows:
            victim = fought.units[blow.target if blow.pool else blow.by]
            if victim is unit and blow.result in ((Result.DESTROYED,) if unit.lost else _HARMS):
                means = _MEANS.get(blow.deed, blow.deed.value)
                by = self.theatre.cards[fought.units[blow.by].card]
                if blow.deed in _FLAK:
                    means = "fighters" if by.flies else "antiaircraft fire"
                elif blow.deed is Deed.TORPEDOES and by.flies:
                    means = "aerial torpedoes"
                elif blow.deed is Deed.TORPEDOES and by.kind is Kind.SUBMARINE:
                    means = "a submarine's torpedoes"
                found.append(means)
        return list(dict.fromkeys(found))

    def headline(self) -> str:
        ours, theirs = (self._list(self._of(s, lost=True)) for s in (self.side, ENEMY[self.side]))
        results = [f"the enemy lost {theirs}"] * bool(theirs) + [f"we lost {ours}"] * bool(ours)
        hurt = [
            f"{self._whose(unit.side)} {unit.name} was {self.state(unit)}"
            for unit in self.fought.units
            if unit.damage > unit.damage_before
        ]
        outcome = ", and ".join(results) or listed(hurt) or "no harm was done"
        return f"In {self.name}, {outcome}."

    def _of(self, side: str, *, lost: bool | None = None) -> list[Combatant]:
        return [u for u in self.fought.units if u.side == side and lost in (None, u.lost)]

    def _list(self, some: Iterable[Combatant]) -> str:
        return listed(units((unit.name, self.theatre.cards[unit.card]) for unit in some))

    def _flies(self, unit: Combatant) -> bool:
        return self.theatre.cards[unit.card].flies

    def _whose(self, side: str) -> str:
        return "our" if side == self.side else "the enemy's"

    def _array(self, side: str) -> str:
        listing = self._list(self._of(side)).removeprefix("a ").removeprefix("an ")
        names = listed(name for owner, name in self.forces() if owner == side)
        return f"{self._whose(side)} {listing}" + f" ({names})" * bool(names)

    def _opening(self) -> str:
        fought = self.fought
        first = self.side if fought.kind is ActionKind.BATTLE else fought.attacker
        one, other = self._array(first), self._array(ENEMY[first])
        light = "by day" if self.theatre.clock.is_day(fought.turn) else "in darkness"
        if fought.kind in _BY_AIR:
            return f"{capitalised(one)} came in from the {COMPASS[fought.bearing]} against {other}."
        verbs = {ActionKind.AMBUSH: "stalked", ActionKind.PORT_RAID: "fell upon"}
        return f"{capitalised(one)} {verbs.get(fought.kind, 'met')} {other} {light}."

    def _course(self) -> Iterator[str]:
        fought = self.fought
        aborted = Counter(
            blow.deed
            for blow in fought.blows
            if blow.result is Result.ABORTED and fought.units[blow.target].side == fought.attacker
        )
        if fought.kind in _BY_AIR and aborted:
            places = {Deed.SCREEN: "at the screen", Deed.ANTIAIR: "over the target"}
            hits = (
                f"{counted(aborted[deed], 'squadron')} {places[deed]}"
                for deed in places
                if aborted[deed]
            )
            pressed = sum(b.deed is Deed.PRESS and b.result is Result.SUCCESS for b in fought.blows)
            fire = f"{capitalised(self._whose(ENEMY[fought.attacker]))} fire"
            onward = f"; {pressed} pressed on" * bool(pressed)
            yield f"{fire} turned back {listed(hits)}{onward}."
        shots = [blow for blow in fought.blows if blow.deed in (Deed.GUNS, Deed.TORPEDOES)]
        if any(b.deed is Deed.DETECT and b.result is Result.SUCCESS for b in fought.blows):
            yield f"{capitalised(self._whose(ENEMY[fought.attacker]))} escort detected the attack."
        if shots and fought.kind not in _BY_AIR:
            opened = shots[0]
            weapon = "opened fire" if opened.deed is Deed.GUNS else "fired torpedoes"
            names = [called(unit, self.side) for unit in fought.units]
            by, target = capitalised(names[opened.by]), names[opened.target]
            yield f"{by} {weapon} on {target} at range {opened.amount}."
            fatal = next((blow for blow in shots if blow.result is Result.DESTROYED), opened)
            if fatal.by != opened.by:
                yield f"{capitalised(names[fatal.by])} sank {names[fatal.target]}."

    def _results(self) -> Iterator[str]:
        harmed = False
        for side in (ENEMY[self.side], self.side):
            sunk: dict[str, list[Combatant]] = {}
            for unit in self._of(side, lost=True):
                sunk.setdefault(listed(self.causes(unit)), []).append(unit)
            if sunk:
                losses = (
                    self._list(some) + f" to {means}" * bool(means) for means, some in sunk.items()
                )
                yield f"{'We' if side == self.side else 'The enemy'} lost {'; and '.join(losses)}."
            hurt = [u for u in self._of(side, lost=False) if u.damage > u.damage_before]
            if hurt:
                states = (f"{called(unit, self.side)} was {self.state(unit)}" for unit in hurt)
                yield f"{capitalised(listed(states))}."
            harmed = harmed or bool(sunk or hurt)
        if not harmed:
            yield "Nothing was harmed."

    def _ending(self) -> Iterator[str]:
        fought = self.fought
        if fought.unnoticed:
            yield "No shot offered, and the enemy never knew."
        elif fought.withdrew:
            who = (
                "Both sides"
                if len(fought.withdrew) > 1
                else "We"
                if self.side in fought.withdrew
                else "The enemy"
            )
            over = f", and it was over in {counted(self.turns, 'battle turn')}"
            yield f"{who} broke off{over * (not self.is_by_hand)}."
        elif fought.kind in (ActionKind.BATTLE, ActionKind.PORT_RAID) and not self.is_by_hand:
            yield f"It lasted {counted(self.turns, 'battle turn')}."

    def state(self, unit: Combatant) -> str:
        if unit.lost:
            return "destroyed" if self._flies(unit) else "sunk"
        if self.theatre.cards[unit.card].is_crippled(unit.damage):
            return "crippled"
        return "damaged" if unit.damage else ""

    def _diagram(self) -> Diagram:
        fought, numbers = self.fought, Counter[str]()
        on_board = fought.kind in (ActionKind.BATTLE, ActionKind.PORT_RAID)
        figures = []
        for unit in fought.units:
            if self._flies(unit) and fought.kind not in _BY_AIR:
                continue
            numbers[unit.side] += 1
            kind = self.theatre.cards[unit.card].kind
            fate = Fate.HARMED if unit.damage > unit.damage_before else Fate.UNHARMED
            figures.append(
                Figure(
                    f"{self.theatre.scenario.side_name(unit.side)[0]}{numbers[unit.side]}",
                    unit.name,
                    unit.side,
                    FACES[kind][0] if kind in FACES else Symbol.AIRCRAFT,
                    unit.track,
                    Fate.LOST if unit.lost else fate,
                    self.state(unit),
                )
            )
        if on_board:
            sectors = board_of(self.theatre.scenario.battle)
            when = "start" if self.is_by_hand else "end"
            caption = f"The board at the {when}. The Allies' edge is on the left."
            return Diagram(sectors, tuple(figures), caption)
        used = {sector for figure in figures for sector in figure.track}
        caption = "North is at the top."
        if fought.kind is ActionKind.AMBUSH and fought.attacker != self.side:
            caption += " Positions are those when the alarm was raised."
        return Diagram(_around(used), tuple(figures), caption)

    def _lines(self) -> Iterator[Line]:
        turn = 0
        for blow in self.fought.blows:
            if blow.turn != turn and self.turns > 1:
                turn = blow.turn
                yield Line(f"Battle turn {turn}", telling=True)
            yield told(self.fought, blow, self.side)


def _around(used: set[Hex]) -> tuple[Hex, ...]:
    return tuple(sorted({near for sector in used for near in within(sector, 1)}))
