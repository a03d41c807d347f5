"""Warnings that one order will overrule another.

Each names the order that loses, so that it is fresh news at the click that gives that order.
"""

from collections.abc import Iterator

from msgspec.structs import asdict

from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import listed
from pbem.games.samar.model.events import Hindrance
from pbem.games.samar.model.orders import NO_SIGNAL, Answer, Move, Signal, Stragglers, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Ship, nearest
from pbem.games.samar.orders.rehearsal import Rehearsal
from pbem.games.samar.orders.wording import called, hexes
from pbem.games.samar.rules.view import Known

_CLOSE = 1


def overrides(roster: Roster, known: Known, rehearsal: Rehearsal) -> Iterator[Forecast]:
    yield from _Overrides(roster, known, rehearsal).warnings()


class _Overrides:
    def __init__(self, roster: Roster, known: Known, rehearsal: Rehearsal) -> None:
        self.roster, self.known, self.rehearsal = roster, known, rehearsal
        self.before, self.now = known.command, rehearsal.command

    def warnings(self) -> Iterator[Forecast]:
        """Ships that are overruled in the same way share one warning."""
        found: dict[tuple[Path, str, str, str | int | None], list[str]] = {}
        for ship in self.known.ours:
            for each in self._overruling(ship):
                found.setdefault(each, []).append(ship.name)
        for (path, cause, label, value), names in found.items():
            text = f"{called(self.roster, names)} {cause}"
            yield Forecast(path, text, warning=True, fix=Fix(label, path, value))
        for ship in self.known.ours:
            yield from self._own_orders(ship)

    def _overruling(self, ship: Ship) -> Iterator[tuple[Path, str, str, str | int | None]]:
        """For each: the order that wins, what happens, and the label and value of the fix."""
        signal = self.now.signal_for(ship)
        move = signal.move or Move(Verb.STOP)
        if cause := self._after_launch(ship, signal, move):
            yield self._path(ship, "after_launch"), cause, "Cancel the order for after launch", None
        if cause := self._stragglers(ship, move):
            path = ("groups", ship.group, "stragglers")
            yield path, cause, "Leave stragglers behind", Stragglers.LEAVE.value
        if cause := self._distance(ship, signal, move):
            yield self._path(ship, "distance"), cause, f"Close to {hexes(_CLOSE)}", _CLOSE
        if cause := self._exit(ship, signal, move):
            yield self._path(ship, "exit"), cause, "Stay in the battle", Answer.NO.value

    def _path(self, ship: Ship, key: str) -> Path:
        """Of the order that she obeys: her own, or else her group's."""
        is_own = getattr(self.now.signals.get(ship.name, NO_SIGNAL), key) is not None
        under = ("ships", ship.name) if is_own else ("groups", ship.group)
        return (*under, key.replace("_", " "))

    def _is_left_standing(self, ship: Ship, key: str) -> bool:
        """Whether she has a new move, while this other order is as it was."""
        before, now = self.before.signal_for(ship), self.now.signal_for(ship)
        return now.move != before.move and getattr(now, key) == getattr(before, key)

    def _after_launch(self, ship: Ship, signal: Signal, move: Move) -> str:
        then = signal.after_launch
        if then in (None, move) or not self.roster.design[ship.name].torpedo:
            return ""
        remedy = "Cancel the order for after launch to keep to the move."
        if not ship.has_torpedoes:
            return f"will {then}, and not {move}, with no torpedoes ready (SA-B4). {remedy}"
        may_launch = signal.torpedoes and signal.torpedoes.range is not None
        if may_launch and self._is_left_standing(ship, "after_launch"):
            return f"will {move} only until the torpedoes are away, then {then} (SA-B4). {remedy}"
        return ""

    def _stragglers(self, ship: Ship, move: Move) -> str:
        if move.do is Verb.STOP or ship.name not in self.rehearsal.hindered(Hindrance.WAITED):
            return ""
        group = [other for other in self.known.ours if other.group == ship.group]
        remedy = "Leave stragglers behind to go on at full speed."
        if turning := self._turning_longer(ship, group):
            return f"will wait for {listed(turning)}, turning from torpedoes (SA-B14). {remedy}"
        company = [other for other in group if other.at == ship.at and other.speed < ship.speed]
        pace = min(other.speed for other in company or group)
        slowest = listed(other.name for other in company or group if other.speed == pace)
        if not pace:
            return (
                f"will wait beside {slowest}, dead in the water, and not {move} (SA-B2). {remedy}"
            )
        if self._is_left_standing(ship, "stragglers"):
            return f"will {move} at speed {pace}, waiting for {slowest} (SA-B2). {remedy}"
        return ""

    def _turning_longer(self, ship: Ship, group: list[Ship]) -> list[str]:
        played = self.roster.cycles_by(self.known.round, self.known.cycle)
        own = ship.cycles_still_turning(played)
        return [s.name for s in group if s.at == ship.at and s.cycles_still_turning(played) > own]

    def _distance(self, ship: Ship, signal: Signal, move: Move) -> str:
        distance = signal.distance or 0
        if move.do is not Verb.CHASE or not self._is_left_standing(ship, "distance"):
            return ""
        quarry = nearest((s for s in self.known.theirs if s.answers_to(move.object)), ship.at)
        if distance <= _CLOSE or ship.at.distance(quarry.at) > distance:
            return ""
        return (
            f"will {move} no closer than now, under orders to keep {hexes(distance)} off (SA-B4). "
            "Lower the distance to close in."
        )

    def _exit(self, ship: Ship, signal: Signal, move: Move) -> str:
        is_hunting = move.do in (Verb.CHASE, Verb.CUT_OFF)
        if not (is_hunting and signal.exit is Answer.YES and self._is_left_standing(ship, "exit")):
            return ""
        end = [ship.at, *self.rehearsal.tracks[ship.name]][-1]
        if end.distance(nearest(self.known.theirs, end).at) <= self.roster.scenario.sea.sighting:
            return ""
        return (
            f"will leave the battle, and not {move}, if the round ends out of sight (SA-31). "
            "Cancel the order to exit."
        )

    def _own_orders(self, ship: Ship) -> Iterator[Forecast]:
        """Her own standing orders outrank any new ones to her group."""
        own, own_before, general, general_before = (
            asdict(command.signals.get(name, NO_SIGNAL))
            for name in (ship.name, ship.group)
            for command in (self.now, self.before)
        )
        for key, value in own.items():
            is_standing = value not in (None, ()) and value == own_before[key]
            if not is_standing or general[key] in (general_before[key], value):
                continue
            if general[key] == Move(Verb.SCREEN, ship.name):
                continue
            order = key.replace("_", " ")
            text = (
                f"{ship.name} keeps her own order for {order} ({_said(value)}), which outranks "
                f"that of {ship.group} ({_said(general[key])}). Cancel hers to have her follow."
            )
            path = ("ships", ship.name, order)
            fix = Fix(
                f"Have {ship.name} follow {ship.group}", path, [] if key == "targets" else None
            )
            yield Forecast(("groups", ship.group, order), text, warning=True, fix=fix)


def _said(value: object) -> str:
    if value in (None, ()):
        return "none"
    return ", ".join(value) if isinstance(value, tuple) else str(value)
