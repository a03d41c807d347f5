"""The declaration of Coral Sea's orders."""

from functools import cache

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
from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.model.geography import Theatre, exposure
from pbem.games.coral_sea.model.orders import (
    PREFERABLE,
    RETURN,
    STAY,
    AirOrders,
    ForceOrders,
    Intercept,
    Then,
    Withdraw,
)
from pbem.games.coral_sea.model.tables import Kind, Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce, ships_of
from pbem.games.coral_sea.orders import hints
from pbem.games.coral_sea.orders.blind_form import blind_form
from pbem.games.coral_sea.orders.wording import air_values, describe_ships, whereabouts
from pbem.games.coral_sea.rules.view import Known

_WATCHES = tuple(each.value for each in Intercept)
_INTERCEPT = tuple(each for each in _WATCHES if each != Intercept.SECOND_TASK_FORCE)
_WITHDRAW = tuple(each.value for each in Withdraw)
_DEFAULT = ForceOrders()
_MOST_FIGHTERS = 9
_WITH_AIRCRAFT = "areas, contacts or facilities, first choice first"
_HOW_TO_ORDER = (
    "Sail your forces into the pale scoring areas. One that spends no more than half its movement "
    "points (MP) can attack, and stay on station to hold an area. One that goes farther must "
    "return to port (CS-12)."
)


def form(theatre: Theatre, known: Known) -> Section:
    usual = FormMaker(theatre, known).form()
    return blind_form(theatre, known, usual) if theatre.is_blind else usual


class FormMaker:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre = theatre
        self.known = known
        self.ships = tuple([ship.name for ship in ships_of(known.forces)])
        self.ports = theatre.ports(known.side)
        enemy = theatre.enemies[known.side]
        targets = (
            *theatre.areas,
            *(contact.name for contact in known.contacts),
            *theatre.targets(enemy, landed=known.landed),
        )
        self.attack = Ranking(
            targets,
            noun="target",
            rule="CS-13",
            help="Sea areas, contacts or facilities. It attacks the first that it can.",
            note="areas or contacts, first choice first",
        )
        self.strike = Ranking(
            targets,
            noun="target",
            rule="CS-38",
            help="Sea areas, contacts or facilities. A bomber with targets does not intercept.",
            note="areas, contacts or facilities, in place of intercepting",
        )
        self.areas = tuple(theatre.areas)
        self.attack_with_aircraft = replace(self.attack, note=_WITH_AIRCRAFT)
        bombers = theatre.reach_of(theatre.bombers(known.land_air, enemy, wrecked=()))
        watched = [contact.area for contact in known.contacts]
        self.dangers = {
            area: exposure((area,), bombers) + watched.count(area) for area in theatre.areas
        }

    def form(self) -> Section:
        known = self.known
        facilities = self.theatre.facilities
        wrecked = tuple(name for name in known.wrecked if facilities[name].base.side == known.side)
        lost = tuple(unit.name for unit in known.own_air if unit.is_bomber and not unit.steps)
        night_used = known.side in known.night_used
        points = self.theatre.scenario.points
        return Section(
            {
                "forces": Groups(
                    {force.name: self._force(force) for force in known.forces},
                    self._force(None),
                    noun="force",
                    note="To form a new force, add a name and list its ships under it",
                ),
                "air": Section(
                    {unit.name: self._air(unit) for unit in known.own_air}, noun="air unit"
                ),
                "sailing order": Ranking(
                    (),
                    noun="force",
                    groups="forces",
                    rule="CS-14",
                    help="Forces that sail ahead of the rest, who follow by lot.",
                    note="forces to sail ahead of the rest, such as a dummy; submarines go first",
                ),
                "night action": Flag(
                    rule="CS-35",
                    help="Move by night, free of interception. Once a game.",
                    note="yes | no. Once a game: nothing can intercept this move",
                    listed=not night_used,
                ),
                "repair": Units(
                    wrecked,
                    noun="wrecked facility",
                    standing=wrecked,
                    listed=bool(wrecked),
                    rule="CS-39",
                    help="Facilities to repair. The form lists them all.",
                    note=f"{points.repair} each; the enemy gains {points.unrepaired} for one left",
                ),
                "replace": Units(
                    lost,
                    noun="destroyed bomber",
                    listed=bool(lost),
                    rule="CS-41",
                    help="Destroyed bombers to replace at their bases.",
                    note=f"{points.replacement} each: {listed(lost, 'or')}",
                ),
            },
            help=_HOW_TO_ORDER,
            hints=hints.FOR_A_SIDE,
            gone=hints.contacts_gone(known),
        )

    def _force(self, force: OwnForce | None) -> Section:
        orders = force.orders if force else _DEFAULT
        air_units = len(force.air) if force else 0
        is_dummy = force is not None and force.role is Role.DUMMY
        fights_battles = force is None or not (is_dummy or force.is_submarine)
        onward = self.theatre.links[force.place] if force else ()
        allowance = self.theatre.allowance(force) if force else 0
        combat = self.theatre.scenario.combat
        watches = _WATCHES if combat.carriers_rearm else _INTERCEPT
        fields: dict[str, Field] = {
            "ships": Units(
                self.ships,
                noun="ship",
                standing=[ship.name for ship in force.ships] if force else None,
                listed=not is_dummy,
                rule="CS-15",
                help="Its ships, all in one place. A ship listed here leaves its old force.",
            ),
            "sail": Route(
                self.areas,
                noun="sea area",
                start=force.place if force else "",
                links=self.theatre.links,
                costs=self.theatre.costs,
                dangers=self.dangers,
                longest=self._longest_route(force, allowance) if force else 0,
                standing=orders.sail,
                rule="CS-10",
                help="Each sea area that it enters, in order.",
                note=_first_areas(onward),
            ),
            "attack": self.attack_with_aircraft if air_units else self.attack,
            "then": _then(self.ports, orders.then),
            "intercept": _intercept(orders.intercept, watches, listed=not is_dummy),
            "fighters": _fighters(orders.fighters, air_units),
            "withdraw": _withdraw(orders.withdraw, listed=fights_battles),
            "prefer": _prefer(orders.prefer),
        }
        if combat.air_rounds:
            has_guns = force is None or force.has(Kind.CRUISER)
            fields["close"] = _close(orders.close is True, listed=has_guns)
        note = self._state_of(force, allowance) if force else ""
        return Section(fields, note=note, hints=hints.FOR_A_FORCE)

    def _longest_route(self, force: OwnForce, allowance: int) -> int:
        first = min(self.theatre.costs[force.place].values())
        return 1 + (allowance - first) // self.theatre.scenario.movement.area_cost

    def _state_of(self, force: OwnForce, allowance: int) -> str:
        contents = describe_ships(force.ships)
        if force.role is Role.DUMMY:
            contents = "No ships"
        elif force.role is Role.WILD_CARD:
            contents = f"May hide {self.theatre.scenario.wild_card.carrier} if it sails"
        return f"{contents}. {whereabouts(force)}, {allowance} MP"

    def _air(self, unit: AirUnit) -> Section:
        orders = self.known.air_orders.get(unit.name) or AirOrders()
        reach = self.theatre.areas_within(unit.counter.range, unit.base)
        note = _bombers_note(air_values(unit), self.areas, reach) if unit.steps else "Destroyed"
        if not unit.is_bomber:
            choices = (Intercept.ANYTHING.value, Intercept.NEVER.value)
            watch = _intercept(orders.intercept, choices)
            return Section({"intercept": watch}, note=note, hints=hints.FOR_A_FIGHTER)
        intercept = _intercept(orders.intercept, _INTERCEPT)
        fields = {"intercept": intercept, "strike": self.strike, "prefer": _prefer(orders.prefer)}
        return Section(fields, note=note, hints=hints.FOR_A_BOMBER)


@cache
def _then(ports: tuple[str, ...], standing: Then) -> Action:
    return Action(
        {STAY: None, RETURN: Place(ports, "port")},
        default={"do": STAY, "with": None},
        standing={"do": standing.do, "with": standing.port},
        rule="CS-16",
        help="Where it ends the phase. It withdraws to that port too.",
    )


@cache
def _bombers_note(values: str, areas: tuple[str, ...], in_range: frozenset[str]) -> str:
    reach = [area for area in areas if area in in_range]
    return f"{values}. Reaches {listed(reach) or 'no sea area'}"


@cache
def _fighters(standing: int, air_units: int) -> Number:
    return Number(
        0,
        _MOST_FIGHTERS,
        default=_DEFAULT.fighters,
        standing=min(standing, air_units - 1) if air_units > 1 else standing,
        listed=air_units > 1,
        rule="CS-31",
        help="Air units that escort its strikes. The rest, and at least one, carry bombs.",
        note=f"of {counted(air_units, 'air unit')}; the rest strike",
    )


@cache
def _withdraw(standing: Withdraw, *, listed: bool) -> Choice:
    return Choice(
        _WITHDRAW,
        default=_DEFAULT.withdraw.value,
        standing=standing.value,
        listed=listed,
        rule="CS-34",
        help="When it leaves a battle, judged after each round.",
    )


@cache
def _close(standing: bool, *, listed: bool) -> Flag:
    return Flag(
        standing=standing,
        listed=listed or standing,
        rule="CS-67",
        help="Close to gun range in a carrier battle, and be easier to bomb.",
        note="yes | no. To gun range, under the enemy's bombs",
    )


@cache
def _intercept(standing: Intercept, choices: tuple[str, ...], *, listed: bool = True) -> Choice:
    return Choice(
        choices,
        synonyms=dict.fromkeys(("all", "everything"), Intercept.ANYTHING.value),
        default=Intercept.ANYTHING.value,
        standing=standing.value,
        listed=listed,
        rule="CS-20",
        help="What it goes for while the enemy moves.",
    )


@cache
def _first_areas(onward: tuple[str, ...]) -> str:
    return f"areas in order; first {listed(onward, 'or')}"


@cache
def _prefer(standing: tuple[str, ...]) -> Ranking:
    return Ranking(
        tuple(PREFERABLE),
        noun="ship type",
        standing=standing,
        listed=bool(standing),
        rule="CS-32",
        help="Targets other than carriers: cruisers, transports, destroyers, unless you rank them.",
    )
