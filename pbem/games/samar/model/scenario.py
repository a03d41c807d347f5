"""A Samar scenario as a whole, and the cross-checks made when one is loaded."""

import math
import re
from typing import Annotated

import msgspec

from pbem.engine.checklist import Checklist
from pbem.engine.hexes import COMPASS, Hex
from pbem.engine.orders.fields import Choice, Flag, Section
from pbem.engine.prose import listed
from pbem.engine.scenario import Positive, Scenario
from pbem.games.samar.model.orders import NEAREST, Verb
from pbem.games.samar.model.sea import COURSES, INITIALS, sea_room
from pbem.games.samar.model.tables import (
    ALLIES,
    GUNS,
    JAPAN,
    SIDES,
    Air,
    DamageTables,
    Ending,
    Fire,
    Group,
    Kind,
    Sea,
    ShipClass,
)

EVERY_ROUND, EVERY_CYCLE = "every round", "every cycle"

OPTIONS = Section(
    {
        "myoko": Flag(rule="SA-2", help="Give Japan the cruiser that had been sent home."),
        "orders": Choice(
            (EVERY_ROUND, EVERY_CYCLE),
            default=EVERY_ROUND,
            rule="SA-G20",
            help="How often the players write orders.",
        ),
        "facing": Flag(rule="SA-B7", help="Fewer guns bear over the bow and stern."),
    },
    noun="option",
)


class SamarScenario(Scenario, frozen=True):
    start_hexes: dict[str, Hex]
    cycles: Annotated[tuple[tuple[Positive, ...], ...], msgspec.Meta(min_length=1, max_length=5)]
    sea: Sea
    ending: Ending
    fire: Fire
    air: Air
    damage: DamageTables
    classes: dict[str, ShipClass]
    groups: tuple[Group, ...]

    def cross_check(self, check: Checklist) -> None:
        ships = [ship for group in self.groups for ship in group.ships]
        check.sides_are(SIDES, self.side_ids)
        check.each_once("ship or group", self._group_names + [ship.name for ship in ships])
        check.all_known("class", (ship.ship_class for ship in ships), self.classes)
        check.all_known("option", (ship.option for ship in ships if ship.option), OPTIONS.fields)
        for group in self.groups:
            check.all_known("side", [group.side], SIDES)
            check.all_known("heading", [group.heading], COMPASS)
            check.all_known("start hex", group.starts, self.start_hexes)
            self._check_orders(check, group)
        check.stop_if_any()
        self._check_forces(check)
        self._check_tables(check)

    def _check_orders(self, check: Checklist, group: Group) -> None:
        if group.side not in SIDES:
            return
        ours: list[str] = []
        theirs = [kind.plural for kind in Kind]
        for each in self.groups:
            names = [each.name, *(ship.name for ship in each.ships)]
            # A group whose side is misspelt has been told so, and may be either's.
            ours += names if each.side != enemy_of(group.side) else []
            theirs += names if each.side != group.side else []
        objects = {
            Verb.STEER: ("course", [*COURSES, *INITIALS]),
            Verb.CHASE: ("target", [NEAREST, *theirs]),
            Verb.CUT_OFF: ("target", [NEAREST, *theirs]),
            Verb.SCREEN: ("group or ship of this side", ours),
            Verb.TOW: ("ship of this side", [n for n in ours if n not in self._group_names]),
        }
        check.all_known("target", group.orders.targets, theirs)
        for move in filter(None, (group.orders.move, group.orders.after_launch)):
            if move.do in objects and move.object:
                check.all_known(objects[move.do][0], [move.object], objects[move.do][1])
            elif move.do is Verb.MAKE_FOR:
                is_a_hex = re.fullmatch("[0-9]{4}", move.object or "")
                check.require(is_a_hex, "make for needs `with:` and a hex, such as 5050", move)
            else:
                needs = "needs" if move.do in objects else "cannot have"
                is_sound = move.do not in objects and not move.object
                check.require(is_sound, f"{move.do} {needs} `with:`", move)

    @property
    def _group_names(self) -> list[str]:
        return [group.name for group in self.groups]

    def _check_forces(self, check: Checklist) -> None:
        sides = {group.side for group in self.groups}
        check.require(sides == {*SIDES}, "each side needs a group", "groups")
        designs = [self.classes[ship.ship_class] for group in self.groups for ship in group.ships]
        carriers = sum(design.kind is Kind.CARRIER for design in designs)
        is_in_reach = self.ending.carriers_to_sink <= carriers
        cause = f"carriers to sink can be {carriers} at most"
        check.require(is_in_reach, cause, "ending", "carriers to sink")
        crowds = {
            group.name: math.ceil(len(group.ships) / (len(group.starts) if group.divided else 1))
            for group in self.groups
        }
        name = max(crowds, key=crowds.__getitem__)
        cause = f"ships in a hex must be {crowds[name]} or more, for {name} to set up"
        check.require(crowds[name] <= self.sea.ships_in_a_hex, cause, "sea", "ships in a hex")

    def _check_tables(self, check: Checklist) -> None:
        fastest = max(speed for cycle in self.cycles for speed in cycle)
        for name, design in self.classes.items():
            cause = f"{name} is faster than any cycle moves: {fastest} at most"
            check.require(design.speed <= fastest, cause, design, "speed")
        cause = f"gun ranges must be for {listed(GUNS)} guns, and no others"
        check.require(set(self.fire.gun_ranges) == {*GUNS}, cause, "fire", "gun ranges")
        room = min(sea_room(self.start_hexes[at]) for group in self.groups for at in group.starts)
        reach = self.ending.last_round * len(self.cycles) + self.sea.sighting
        cause = (
            f"ships could sail and see {reach} hexes by the last round, and the chart ends {room} "
            "beyond the start hexes: lower `last round` or `sighting`, or start nearer [0, 0]"
        )
        check.require(reach <= room, cause, "ending", "last round")
        leads, rounds = self.ending.lead_to_win, self.ending.last_round
        cause = f"lead to win needs a number for each of the {rounds} rounds"
        check.require(not leads or len(leads) >= rounds, cause, "ending", "lead to win")
        cause = f"bomb dice needs a number for each of the {self.air.steps} steps"
        check.require(len(self.air.bomb_dice) == self.air.steps, cause, "air", "bomb dice")
        for result in self.damage.critical:
            check.require(not result.critical, "a critical hit cannot cause another", result)


def enemy_of(side: str) -> str:
    return JAPAN if side == ALLIES else ALLIES
