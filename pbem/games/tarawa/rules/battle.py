"""What every step of a turn works with, and who witnesses what (TA-F2)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.dice import Dice, Roll
from pbem.engine.events import Journal
from pbem.games.tarawa.model.events import (
    FATAL,
    Befell,
    Fate,
    Gait,
    Moved,
    Phase,
    TarawaEvent,
    Thwarted,
    Trial,
    Who,
)
from pbem.games.tarawa.model.hindrances import Barred, Order
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, enemy_of
from pbem.games.tarawa.model.state import State, Unit, by_hex, stacks
from pbem.games.tarawa.rules.points import cost_of
from pbem.games.tarawa.rules.view import as_seen, lookouts, sighting, traced


class Battle:
    def __init__(
        self, island: Island, state: State, dice: Dice, journal: Journal[TarawaEvent]
    ) -> None:
        self.island = island.with_works(state.works)
        self.scenario, self.ground = island.scenario, island.ground
        self.state, self.journal = state, journal
        self.phase = Phase.RALLY
        self._views: dict[frozenset[str], frozenset[str]] = {}
        self.seen = {side: self._field_of_view(side) for side in SIDES}
        """What each side saw when the present volley or tick began."""
        self.prep_fired: set[str] = set()
        self.expected_a_target: set[str] = set()
        """The units whose ordered target showed an enemy when the turn began."""
        self.placing: set[str] = set()
        """The units that have paid to place a charge."""
        self.attackers: set[Unit] = set()
        """Those that advanced into an enemy's hex in this turn."""
        self.lying_low: set[Unit] = set()
        """Those that have slipped away, and so fire no more in this turn."""
        self._dice = dice
        self._rolls: Counter[tuple[str, str]] = Counter()

    def roll(self, kind: str, roller: str, dice: int = 2, sides: int = 6) -> Roll:
        """Rolls are counted for each roller, so that no unit's secret moves another's dice."""
        self._rolls[kind, roller] += 1
        label = (roller, self._rolls[kind, roller])
        return self._dice.within(self.state.turn).roll(kind, *label, dice=dice, sides=sides)

    def pick(self, units: Sequence[Unit]) -> Unit:
        if len(units) == 1:
            return units[0]
        return units[self.roll("selection", units[0].at, dice=1, sides=len(units)).total - 1]

    def stacks(self) -> list[list[Unit]]:
        """Sorted by side and hex, since the roster's order would tell which unit is which."""
        found = [stack for side in SIDES for stack in stacks(self.state.force(side)).values()]
        return sorted(found, key=lambda stack: (stack[0].side, stack[0].at))

    def melees(self) -> set[str]:
        marines, japanese = ({unit.at for unit in self.state.force(side)} for side in (US, JAPAN))
        return marines & japanese

    def picture(self, side: str) -> dict[str, list[Unit]]:
        """The enemy as a side sees it now. Every automatic choice is made from this (TA-F5)."""
        in_sight = by_hex(u for u in self.state.force(enemy_of(side)) if u.at in self.seen[side])
        return {place: shown for place, units in in_sight.items() if (shown := as_seen(units))}

    def is_watched(self, unit: Unit) -> bool:
        """Whether an enemy sees it. Hidden ones do not count, as that would give them away."""
        sight = self.ground.sight(unit.at)
        return any(e.at in sight and not e.hidden for e in self.state.force(enemy_of(unit.side)))

    def look(self) -> None:
        """Update what each side sees, and remember any enemy who has passed out of its sight."""
        for side in SIDES:
            now, memory = self._field_of_view(side), self.state.memory[side]
            for place in now.intersection(memory):
                del memory[place]
            for place in self.seen[side] - now:
                self._remember(side, place, self.state.units_in(place, enemy_of(side)))
            self.seen[side] = now
            if memory:
                force = self.state.force(enemy_of(side))
                self._forget(side, [u for u in force if u.at in now and not u.concealed])

    def _remember(self, side: str, place: str, units: list[Unit]) -> None:
        record = sighting if self.island.edition == 1 else traced
        if units and (last := record(place, self.state.turn, units)).units:
            self._forget(side, last.units)
            self.state.memory[side][place] = last

    def _forget(self, side: str, recognised: Iterable[Unit]) -> None:
        """Strike from the old sightings those who are now known to be elsewhere (TA-F6)."""
        memory, names = self.state.memory[side], {unit.name for unit in recognised} - {""}
        for place, old in list(memory.items()):
            if not (left := tuple(unit for unit in old.units if unit.name not in names)):
                del memory[place]
            elif len(left) < len(old.units):
                memory[place] = replace(old, units=left)

    def _field_of_view(self, side: str) -> frozenset[str]:
        posts = lookouts(self.ground, self.state.stage, side, self.state.force(side))
        if posts not in self._views:
            self._views[posts] = self.ground.seen_from(posts)
        return self._views[posts]

    def tell(self, actor: str, places: Iterable[str], event: Callable[[str], TarawaEvent]) -> None:
        """Tell the side that acts, and its enemy if that sees any of the places."""
        self.journal.tell(actor, event(actor))
        if self.seen[enemy := enemy_of(actor)].intersection(places):
            self.journal.tell(enemy, event(enemy))

    def befall(
        self,
        unit: Unit,
        fate: Fate,
        trial: Trial | None = None,
        roll: Roll | None = None,
        weapon: str = "",
    ) -> None:
        """Report what happened to a unit: to its side, and to the enemy if he can see it."""

        def told(side: str) -> Befell:
            # The dice would show whether a leader who is concealed or out of sight had a hand.
            is_private = trial is Trial.RALLY or unit.at not in self.seen[side]
            shown = None if is_private and side != unit.side else roll
            return Befell(self.phase, who(unit, side), fate, trial, shown, weapon)

        enemy, points = enemy_of(unit.side), cost_of(self.scenario, unit.type, fate)
        self.journal.tell(unit.side, told(unit.side))
        if points and self.state.points is not UNSET:
            # The score is public, and so is every loss that counts towards it (TA-F1).
            self.state.points[enemy] += points
        elif unit.concealed or unit.at not in self.seen[enemy]:
            return
        self.journal.tell(enemy, told(enemy))
        if self.state.memory[enemy] and (fate in FATAL or unit.at in self.seen[enemy]):
            self._forget(enemy, [unit])

    def hinder(self, unit: Unit, order: Order, barred: Barred) -> None:
        """Tell a side why one of its orders was not carried out in full."""
        self.thwart(unit.side, Thwarted(self.phase, unit.stack, order, barred))

    def excuse(self, unit: Unit, order: Order, plight: Barred) -> None:
        """Tell a side that an order failed because of one unit's state, as in "was pinned"."""
        self.thwart(unit.side, Thwarted(self.phase, unit.stack, order, plight, unit.name))

    def thwart(self, side: str, event: Thwarted) -> None:
        self.journal.tell(side, event.in_words() if self.island.edition == 1 else event)

    def reveal(self, units: Iterable[Unit]) -> None:
        """Strip concealment, which is the end of a dummy (TA-B10)."""
        for unit in sorted((u for u in units if u.concealed and not u.lost), key=lambda u: u.type):
            unit.concealed = unit.hidden = False
            unit.lost = unit.kind is Kind.DUMMY
            self.befall(unit, Fate.DUMMY if unit.lost else Fate.REVEALED)

    def relocate(self, units: list[Unit], end: str, gait: Gait) -> None:
        """Take units, and any that they carry, one hex."""
        side, start, enemy = units[0].side, units[0].at, enemy_of(units[0].side)
        names = {unit.name for unit in units}
        party = [*units, *(u for u in self.state.force(side) if u.aboard in names)]
        for unit in party:
            unit.waded = unit.waded or self.island.is_wading(unit)
            unit.at, unit.moved, unit.hidden, unit.acquired = end, True, False, None
            unit.caught = False
        self.tell(
            side, (start, end), lambda told: Moved(self.phase, whom(party, told), start, end, gait)
        )
        if start in self.seen[enemy] and end not in self.seen[enemy]:
            self._remember(enemy, end, party)


def who(unit: Unit, told: str) -> Who:
    if unit.side == told:
        return Who(unit.side, unit.name, unit.type, unit.at)
    return Who(unit.side, "", "" if unit.concealed else unit.type, unit.at)


def whom(units: Sequence[Unit], told: str) -> tuple[Who, ...]:
    if units[0].side == told:
        return tuple(who(unit, told) for unit in units)
    shown = (who(unit, told) for there in by_hex(units).values() for unit in as_seen(there))
    return tuple(sorted(shown, key=lambda each: (each.at, each.type)))
