"""The order form."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from pbem.engine.canonical import plain
from pbem.engine.hexes import Hex, within
from pbem.engine.orders.fields import Action, Choice, Field, Number, Place, Ranking, Section
from pbem.engine.prose import folded, listed
from pbem.games.samar.model.orders import (
    CANCELLED,
    NEAREST,
    NO_SIGNAL,
    Answer,
    Launch,
    Signal,
    Stragglers,
    Verb,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import COURSES, INITIALS, hex_name
from pbem.games.samar.model.state import Fate, Ship, groups, stacks
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box, Kind
from pbem.games.samar.orders.wording import kinds_of
from pbem.games.samar.rules import air, setup
from pbem.games.samar.rules.view import Known

_CANCELLED = plain(CANCELLED)
_ALONE = "For this ship alone. With none, it does as its group does."
_MEANINGS = {
    Verb.STEER.value: "Hold a compass course.",
    Verb.MAKE_FOR.value: "Go to a hex, and stay there.",
    Verb.CHASE.value: "Close to your distance from a target.",
    Verb.CUT_OFF.value: "Steer for a point ahead of a target.",
    Verb.FLEE.value: "Run from the nearest enemy.",
    Verb.SCREEN.value: "Keep between one of ours and the enemy.",
    Verb.TOW.value: "Join a stopped ship, and flee with her.",
    Verb.STOP.value: "Lie still.",
}
_HOW_TO_SET_UP = "Choose a start hex for each force. The enemy will not see it until you both have."
_HOW_TO_ORDER = (
    "Give each group a move, and targets if you have any in mind. Guns fire by themselves. "
    "An order stands until you change it, and a ship's own outranks her group's."
)
_AT_SET_UP = dict.fromkeys(
    ("air", "groups", "ships"), "nothing moves or fires yet. Put each start hex under `set up:`."
)
_AFTER_SET_UP = {
    setup.SET_UP: "the set-up is over. Give each group a `move`, under `groups:`.",
    "air": "only the Allies have aircraft. Remove those orders.",
}
_WITHOUT_TUBES = dict.fromkeys(
    ("torpedoes", "after launch"),
    "only cruisers, destroyers and escorts have torpedoes. Remove it.",
)
_FOR_A_SHIP = _WITHOUT_TUBES | {
    "stragglers": "`stragglers` is an order for her whole group, under `groups:`."
}
_ANSWERS = tuple(answer.value for answer in Answer)


def form(roster: Roster, known: Known) -> Section:
    if known.end:
        return Section()
    if known.round == 0:
        return Section(
            {setup.SET_UP: _set_up(roster, known)}, help=_HOW_TO_SET_UP, hints=_AT_SET_UP
        )
    return _FormBuilder(roster, known).form()


def keys_for(roster: Roster, ships: Sequence[Ship]) -> list[str]:
    """The orders that these ships are built to obey."""
    has_tubes = any(roster.design[ship.name].torpedo for ship in ships)
    fits = {
        "smoke": any(ship.kind.makes_smoke for ship in ships),
        "torpedoes": has_tubes,
        "after launch": has_tubes,
    }
    return [key for key in Signal.__struct_encode_fields__ if fits.get(key, True)]


def _set_up(roster: Roster, known: Known) -> Section:
    fields: dict[str, Field] = {}
    for name, group in setup.pieces(roster, known.side).items():
        ships = [ship for ship in known.ours if name in (ship.name, ship.group)]
        fields[name] = Place(
            group.starts,
            noun="start hex",
            default=setup.start_named(roster, ships[0].at),
            note=f"{kinds_of(ships)}, to start in {listed(group.starts, 'or')}",
            help="Where an Allied escort or a Japanese group starts.",
            rule="SA-4, SA-6",
        )
    return Section(fields, noun="force")


class _FormBuilder:
    def __init__(self, roster: Roster, known: Known) -> None:
        self.roster, self.known, self.ours = roster, known, known.ours
        self.groups = groups(self.ours)
        self.enemies = tuple(ship.name for ship in known.theirs)
        self.kinds = tuple(dict.fromkeys(ship.kind.plural for ship in known.theirs))
        # Leave out a group with the same name as its kind, such as the Carriers.
        theirs = dict.fromkeys(s.group for s in known.theirs if folded(s.group) not in self.kinds)
        self.targets = (*self.kinds, *theirs, *self.enemies)
        self.fields = self._fields()
        self.alike: dict[tuple[int, Kind, Signal], dict[str, Field]] = {}
        """The fields that sister ships under the same orders share."""

    def form(self) -> Section:
        sections: dict[str, Field] = {"air": self._air()} if self.known.side == ALLIES else {}
        sections["groups"] = Section(
            {name: self._group(name, ships) for name, ships in self.groups.items()}, noun="group"
        )
        all_ours = (ship for ship in self.known.ships if ship.side == self.known.side)
        sections["ships"] = Section(
            {ship.name: self._ship(ship) for ship in self.ours},
            noun="ship",
            lost=tuple(ship.name for ship in all_ours if ship.fate is not Fate.IN_PLAY),
            note=f"one ship's orders outrank its group's, as {self.ours[-1].name}: {{move: flee}}",
        )
        gone = {
            ship.name: f"{ship.name} is out of the battle. Name another ship."
            for ship in self.known.ships
            if ship.fate is not Fate.IN_PLAY
        }
        return Section(sections, help=_HOW_TO_ORDER, hints=_AFTER_SET_UP, gone=gone)

    def _air(self) -> Section:
        # Each of these stands for one ship. The first edition takes nothing but her name.
        wider = (NEAREST, *self.targets[: -len(self.enemies)]) if self.roster.edition > 1 else ()
        what = "a ship, group or kind" if wider else "a ship"
        target = Choice(
            (*self.enemies, *wider),
            noun="target",
            short_forms=wider,
            help="The ship that a flight attacks. With none, the nearest that no other flight has.",
            rule="SA-8",
        )
        flights = self.known.command.flights
        if not flights:
            # Accepted but not printed, so that the check can say why they cannot attack.
            names = air.flight_names(self.roster.scenario)
            return Section(dict.fromkeys(names, target), noun="flight", listed=False)
        return Section(
            {flight.name: replace(target, note=flight.aircraft.value) for flight in flights},
            noun="flight",
            note=f"name {what} for each; with none, it takes the closest",
        )

    def _group(self, name: str, ships: list[Ship]) -> Section:
        standing = plain(self.known.command.signals[name])
        fields: dict[str, Field] = {
            key: replace(self.fields[key], default=_CANCELLED[key], standing=standing[key])
            for key in keys_for(self.roster, ships)
        }
        fields.setdefault("smoke", replace(self._no_smoke(), default=_CANCELLED["smoke"]))
        places = dict.fromkeys(hex_name(stack[0].at) for stack in stacks(ships))
        speeds = sorted({ship.speed for ship in ships})
        speed = str(speeds[0]) if len(speeds) == 1 else f"{speeds[0]} to {speeds[-1]}"
        note = f"{kinds_of(ships)} in {', '.join(places)}; speed {speed}"
        return Section(fields, note=note, hints=_WITHOUT_TUBES)

    def _ship(self, ship: Ship) -> Section:
        signal = self.known.command.signals.get(ship.name, NO_SIGNAL)
        if (
            sisters := (self.roster.design[ship.name].torpedo, ship.kind, signal)
        ) not in self.alike:
            self.alike[sisters] = self._own_fields(ship, signal)
        hull = f"hull {ship.boxes[Box.HULL]} of {ship.full_hull}"
        note = f"{ship.kind} in {hex_name(ship.at)}; speed {ship.speed}, {hull}"
        return Section(
            self.alike[sisters], note=note, listed=signal != NO_SIGNAL, hints=_FOR_A_SHIP
        )

    def _own_fields(self, ship: Ship, signal: Signal) -> dict[str, Field]:
        standing = plain(signal)
        fields: dict[str, Field] = {
            key: replace(
                self.fields[key],
                standing=standing[key],
                listed=standing[key] not in (None, []),
                help=_ALONE,
            )
            for key in keys_for(self.roster, [ship])
            if key != "stragglers"
        }
        fields.setdefault("smoke", replace(self._no_smoke(), help=_ALONE))
        return fields

    def _no_smoke(self) -> Field:
        """A field that is accepted but not printed, so that the check can explain its refusal."""
        return replace(self.fields["smoke"], listed=False)

    def _fields(self) -> dict[str, Field]:
        scenario, verbs = self.roster.scenario, self._verbs()
        reach = scenario.fire.torpedo_reach(self.known.side)
        longest = scenario.fire.torpedo_reach(JAPAN)
        return {
            "move": Action(
                verbs,
                _MEANINGS,
                note="steer, make for, chase, cut off, flee, screen, tow or stop",
                help="How to move, decided afresh in each impulse.",
                rule="SA-B4",
            ),
            "distance": Number(
                0,
                scenario.sea.sighting,
                unit="hexes",
                note="hexes to keep when chasing, cutting off or screening",
                help="How far to keep from the ship that is chased, cut off or screened.",
                rule="SA-B4",
            ),
            "smoke": Choice(_ANSWERS, help="Make smoke in every movement impulse.", rule="SA-26"),
            "targets": Ranking(
                self.targets,
                noun="target",
                note=f"best first: ships, groups, or {', '.join(self.kinds)}",
                help="Ships, groups or kinds to prefer. Torpedoes are kept for these alone.",
                rule="SA-B6",
            ),
            "torpedoes": Action(
                {Launch.WITHIN.value: Number(0, reach, unit="hexes"), Launch.HOLD.value: None},
                help=f"Hold torpedoes until a target is this near. Japan may say up to {longest}.",
                rule="SA-B8",
            ),
            "after launch": Action(
                verbs,
                _MEANINGS,
                note="the move once the tubes are empty",
                help="The move that takes over while a ship's tubes are empty or wrecked.",
                rule="SA-B4",
            ),
            "stragglers": Choice(
                tuple(each.value for each in Stragglers),
                help="Leave slowed ships behind, or keep to their speed.",
                rule="SA-17",
            ),
            "exit": Choice(
                _ANSWERS, help="Leave the battle if a round ends out of sight.", rule="SA-31"
            ),
        }

    def _verbs(self) -> dict[str, Field | None]:
        quarry = Choice((NEAREST, *self.targets), noun="target")
        names = tuple(ship.name for ship in self.ours)
        verbs: dict[Verb, Field | None] = {
            Verb.STEER: Choice((*COURSES, *INITIALS), "course", short_forms=tuple(INITIALS)),
            Verb.MAKE_FOR: Place(self._hexes(), noun="nearby hex"),
            Verb.CHASE: quarry,
            Verb.CUT_OFF: quarry,
            Verb.FLEE: None,
            Verb.SCREEN: Choice((*self.groups, *names), noun="group or ship"),
            Verb.TOW: Choice(names, noun="ship"),
            Verb.STOP: None,
        }
        return {verb.value: takes for verb, takes in verbs.items()}

    def _hexes(self) -> tuple[str, ...]:
        """Those in sight of our ships, and any that one is bound for already."""
        sighting = self.roster.scenario.sea.sighting
        near = (_names_within(at, sighting) for at in {ship.at for ship in self.ours})
        bound_for = {
            str(move.object)
            for signal in self.known.command.signals.values()
            for move in (signal.move, signal.after_launch)
            if move and move.do is Verb.MAKE_FOR
        }
        return tuple(sorted(bound_for.union(*near)))


@lru_cache(maxsize=1024)
def _names_within(centre: Hex, reach: int) -> frozenset[str]:
    return frozenset(map(hex_name, within(centre, reach)))
