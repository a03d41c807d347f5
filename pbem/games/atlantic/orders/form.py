"""The declaration of the Atlantic's orders for forces and routes. `policy_form.py` has the rest."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    Action,
    Choice,
    Field,
    Flag,
    Groups,
    Number,
    Place,
    Ranking,
    Route,
    Section,
    Units,
)
from pbem.engine.prose import capitalised, listed
from pbem.games.atlantic.model.orders import (
    HIGHEST,
    RETURN,
    RETURN_TO,
    STAY,
    ForceOrders,
    RouteOrders,
    Spend,
    Target,
    Victim,
    When,
)
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import Alliance, Arm, CombatType
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders import hints
from pbem.games.atlantic.orders.policy_form import policy_form
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.rules.forces import usual_orders
from pbem.games.atlantic.rules.view import Known

_MOST_POINTS = 30
_DOCTRINES_REMEMBERED = 256
_HIGHEST_ASW_LIMIT = 99
_TURNS_A_SIGHTING_IS_FEARED = 3
_HOW_TO_BEGIN = {
    Alliance.ALLIES: "Your routes are already manned, and orders stand until you change them. "
    "Send escorts to patrol in box 0 where most is at stake, and keep some convoy points in port "
    "to mend a break. Each resource over 10 that reaches Britain scores (AT-52).",
    Alliance.AXIS: "Give each pack a patrol in an area with convoys: it sails there every turn "
    "until you change it. A route carries only what its thinnest area does, and you score for "
    "each resource under 10 that reaches Britain (AT-52). Italy cannot sail until it declares war.",
}
_OF_PATROL_LINES = {
    Alliance.ALLIES: " Route round a patrol line that you locate, or meet it with every escort.",
    Alliance.AXIS: " Boats that stay on station hide for a turn, and then strike hardest (AT-109).",
}


def _dangers(theatre: Theatre, known: Known) -> dict[str, int]:
    """How many of the enemy have lately been seen in each sea area."""
    seen = Counter(unit.place for unit in known.enemy_stations)
    for sighting in known.sightings:
        if sighting.turn > len(known.history) - _TURNS_A_SIGHTING_IS_FEARED:
            seen[sighting.area] += sighting.afloat
    return dict(seen + known.enemy_lines(theatre))


def _values(members: Iterable[StrEnum]) -> tuple[str, ...]:
    return tuple(map(str, members))


class FormMaker:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre, self.known, self.words = theatre, known, Words(theatre)
        self.usual = usual_orders(known.alliance)
        self.areas = tuple(theatre.areas)
        self.dangers = _dangers(theatre, known)
        self.units = tuple(unit.name for navy in known.own for unit in navy.units)
        self.ports = tuple(
            port.name
            for port in theatre.scenario.ports
            if port.power.alliance is known.alliance and not port.off_the_map
        )

    def form(self) -> Section:
        known = self.known
        fields: dict[str, Field] = {}
        if known.alliance is Alliance.ALLIES:
            routes = [each for navy in known.own for each in navy.orders.routes.items()]
            fields["routes"] = Groups(
                {name: self._route(route, name) for name, route in routes},
                self._route(RouteOrders(flag=known.powers[0])),
                noun="route",
                note="The staff keeps convoy points on these. To open another, add a name",
            )
        forces = [(navy, name) for navy in known.own for name in sorted(navy.orders.forces)]
        fields["forces"] = Groups(
            {n: self._force(navy.orders.forces[n], self._state_of(navy, n)) for navy, n in forces},
            self._force(self.usual),
            noun="force",
            note="To form another, add a name and its units. The rulebook lists more orders",
        )
        for navy in known.own:
            fields[navy.power.value] = policy_form(self.theatre, known, navy)
        lines = _OF_PATROL_LINES[known.alliance] if self.theatre.scenario.patrol_lines else ""
        return Section(fields, help=_HOW_TO_BEGIN[known.alliance] + lines)

    def _route(self, route: RouteOrders, name: str = "") -> Section:
        powers = self.known.powers
        fields: dict[str, Field] = {
            "sail": Route(
                self.areas,
                noun="sea area",
                links=self.theatre.links,
                dangers=self.dangers,
                standing=route.sail,
                rule="AT-90",
                help="Each sea area in order, from where cargo is loaded to where it is landed.",
            ),
            "points": Number(
                0,
                _MOST_POINTS,
                default=1,
                standing=route.points,
                rule="AT-90",
                help="Convoy points to keep in each of its areas. Each carries one resource.",
                note="in each area",
            ),
            "flag": Choice(
                _values(powers),
                noun="power",
                default=powers[0].value,
                standing=route.flag.value,
                listed=route.flag is not powers[0],
                rule="AT-90",
                help="Whose convoy points sail it.",
            ),
        }
        carried = sum(each.count for each in self.known.passages if each.route == name)
        when = "Carried" if self.known.history else "Carries"
        return Section(
            fields, note=f"{when} {carried}" if route.sail else "", hints=hints.FOR_A_ROUTE
        )

    def _force(self, orders: ForceOrders, note: str = "") -> Section:
        scenario, is_new = self.theatre.scenario, not note
        has_ships = is_new or orders.arm is Arm.SHIPS
        escorts = self.known.alliance is Alliance.ALLIES and has_ships
        fields: dict[str, Field] = {
            "units": Units(
                self.units,
                standing=orders.units,
                rule="AT-80",
                help="Submarines, ships or aircraft of one power. A unit listed here leaves its "
                "old force.",
            ),
            "patrol": Place(
                self.areas,
                "sea area",
                standing=orders.patrol,
                rule="AT-83",
                help="The area that it goes to, turn after turn.",
                note="a sea area, or none to stay in port",
            ),
            "box": Choice(
                (HIGHEST, *map(str, range(scenario.search.highest_box + 1))),
                noun="box",
                default=HIGHEST,
                standing=HIGHEST if orders.box is None else str(orders.box),
                listed=escorts or orders.box is not None,
                rule="AT-83",
                help="Its sea box, or the nearest it can reach. Box 0 is with the convoys.",
                note="0 is close escort; highest hunts",
            ),
            "then": Action(
                {RETURN: None, RETURN_TO: Place(self.ports, "port"), STAY: None},
                meanings={
                    RETURN: "to the nearest friendly port",
                    RETURN_TO: "a port that you name",
                    STAY: self._what_staying_does(orders.arm, is_new=is_new),
                },
                default={"do": RETURN, "with": None},
                standing={"do": orders.then.do, "with": orders.then.port},
                rule="AT-88",
                help="Where it ends the turn. With no patrol, it moves to a port that you name.",
                note=f"{RETURN} | {RETURN_TO} PORT | {STAY}",
            ),
            "from round": Number(
                1,
                scenario.calendar.rounds,
                default=1,
                standing=orders.from_round,
                listed=orders.from_round != 1,
                rule="AT-77",
                help="The first round in which it may set out.",
            ),
            "reinforce": Flag(
                default=True,
                standing=orders.reinforce,
                listed=not orders.reinforce,
                rule="AT-80",
                help="Whether new units may join it.",
            ),
        }
        if self.known.situation.turn == 1:
            fields["start at"] = Place(
                self.ports,
                "port",
                listed=escorts,
                rule="AT-75",
                help="In the first turn only, the port that it is set up in.",
                note="another port to set it up in",
            )
        doctrine = _doctrine(self.usual, replace(orders, units=(), patrol=None, cover=()))
        fields |= {**self._arm_orders(orders), **doctrine}
        return Section(fields, note=note, hints=hints.FOR_A_FORCE[self.known.alliance])

    def _what_staying_does(self, arm: Arm, *, is_new: bool) -> str:
        may_have_boats = is_new and self.known.alliance is Alliance.AXIS
        if self.theatre.forms_lines(Arm.SUBMARINES if may_have_boats else arm):
            return "boats hide for now, and attack next turn as a patrol line"
        return "drops a box, but needs no move next turn"

    def _arm_orders(self, orders: ForceOrders) -> dict[str, Field]:
        """Only the Allies have convoys to cover, and only the Axis has submarines."""
        if self.known.alliance is Alliance.ALLIES:
            cover = Ranking(
                self.areas,
                noun="sea area",
                standing=orders.cover,
                listed=orders.arm is Arm.AIRCRAFT,
                rule="AT-89",
                help="Areas whose convoys its aircraft fly out to when they are attacked.",
                note="with no patrol: areas whose convoys it flies out to defend",
            )
            return {"cover": cover}
        return {
            "commit": Choice(
                _values(When),
                default=self.usual.commit.value,
                standing=orders.commit.value,
                listed=orders.arm is Arm.SUBMARINES,
                rule="AT-96",
                help="When its submarines take part. For convoys, they also shun a strong escort.",
            ),
            "asw limit": Number(
                0,
                _HIGHEST_ASW_LIMIT,
                standing=orders.asw_limit,
                listed=orders.asw_limit is not None,
                rule="AT-96",
                help="Its submarines lie low if the ASW in box 0 is more than this.",
            ),
        }

    def _state_of(self, navy: Navy, force: str) -> str:
        units = navy.units_of(force)
        if not units:
            return f"Empty. New {navy.orders.forces[force].arm} will take up its orders"
        kinds = self.words.kinds(self.theatre.rating(unit.name).kind for unit in units)
        places = listed(dict.fromkeys(self.words.at(unit.place) for unit in units))
        return f"{capitalised(kinds)}, {places}"


@lru_cache(maxsize=_DOCTRINES_REMEMBERED)
def _doctrine(usual: ForceOrders, orders: ForceOrders) -> Mapping[str, Field]:
    """Each is on the form only once it has been changed."""
    return {
        "hunt": Choice(
            _values(When),
            default=usual.hunt.value,
            standing=orders.hunt.value,
            listed=orders.hunt is not usual.hunt,
            rule="AT-94",
            help="When it starts a search. It intercepts only if it always hunts.",
        ),
        "target": Choice(
            _values(Target),
            default=usual.target.value,
            standing=orders.target.value,
            listed=orders.target is not usual.target,
            rule="AT-97",
            help="The enemy boxes that it fights when it alone finds.",
        ),
        "combat": _ranking(
            CombatType, orders.combat, "combat type", "AT-99", "The types that it would fight."
        ),
        "surprise": _ranking(
            Spend, orders.surprise, "purchase", "AT-98", "What it spends surprise points on."
        ),
        "losses": _ranking(
            Victim,
            orders.losses,
            "target",
            "AT-104",
            "What takes a hit when it has the choice.",
        ),
        "aim at": _ranking(
            Victim, orders.aim_at, "target", "AT-104", "What it hits when it has the choice."
        ),
        "withdraw at": Number(
            0,
            100,
            unit="%",
            default=usual.withdraw_at,
            standing=orders.withdraw_at,
            listed=orders.withdraw_at != usual.withdraw_at,
            rule="AT-105",
            help="It goes home once this share of it is sunk, damaged or driven off.",
        ),
    }


def _ranking(
    choices: type[StrEnum], standing: Iterable[StrEnum], noun: str, rule: str, help: str
) -> Ranking:
    ranked, names = _values(standing), _values(choices)
    return Ranking(
        names,
        noun=noun,
        standing=ranked,
        listed=bool(ranked),
        rule=rule,
        help=f"{help} Rank any of: {', '.join(names)}.",
    )
