"""What the two computer players share. Each sees only what its side sees."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import prod
from random import Random
from typing import Generic, TypeVar

import msgspec

from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.computer.styles import AlliedStyle, AxisStyle
from pbem.games.atlantic.model.orders import Keep, Spare
from pbem.games.atlantic.model.state import Navy, Stage, Unit
from pbem.games.atlantic.model.terms import COMPLETE, REPAIR, Arm, Kind
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.reach import boxes_in_reach, can_ever_reach
from pbem.games.atlantic.rules.view import Known

_NOT_ORDERS = ("units", "arm")

StyleT = TypeVar("StyleT", AxisStyle, AlliedStyle)


class ComputerPlayer(ABC, Generic[StyleT]):
    def __init__(self, theatre: Theatre, known: Known, rng: Random, style: StyleT) -> None:
        self.theatre, self.known, self.rng = theatre, known, rng
        self.style: StyleT = style
        self.turn = known.situation.turn
        self.turns_left = theatre.scenario.calendar.turns - self.turn
        self.trade = known.trade(theatre)
        self.standing = known.standing_forces
        self.forces: dict[str, Orders | None] = dict.fromkeys(self.standing)

    @abstractmethod
    def orders(self) -> Orders: ...

    def form_force(self, name: str, units: Sequence[Unit], **orders: object) -> None:
        """Forces are made afresh each turn, so any old order that is not given is cancelled."""
        earlier: Orders = self.forces.get(name) or {"units": []}
        given = {key.replace("_", " "): each for key, each in orders.items() if each is not None}
        old = msgspec.to_builtins(self.standing[name]) if name in self.standing else {}
        cancelled = {key: None for key in old if key not in _NOT_ORDERS}
        names = [*earlier["units"], *(unit.name for unit in units)]
        self.forces[name] = cancelled | given | {"units": names}

    def label(self, navy: Navy, role: str, area: str | None = None) -> str:
        """Such as `Biscay Escort`, or for the junior partner `American Biscay Escort`."""
        is_senior = area and navy.power is navy.power.alliance.powers[0]
        adjective = self.theatre.scenario.powers[navy.power].adjective
        place = self.theatre.areas[area].short if area else ""
        return " ".join(filter(None, ("" if is_senior else adjective, place, role)))

    def units(self, navy: Navy, arm: Arm) -> list[Unit]:
        return [unit for unit in navy.units if self.theatre.arm(unit.name) is arm]

    def box(self, unit: Unit, area: str) -> int | None:
        if unit.place == area:
            return unit.box
        return boxes_in_reach(self.theatre, unit.name, unit.place).get(area)

    def serves(self, unit: Unit, area: str) -> bool:
        return can_ever_reach(self.theatre, self.known.situation, unit, area)

    def pick(self, scores: Mapping[str, float]) -> str | None:
        """A good choice, but not always the best, so that the enemy cannot count on it."""
        areas = [area for area, score in scores.items() if score > 0]
        weights = [prod([scores[area]] * self.style.greed) for area in areas]
        return self.rng.choices(areas, weights)[0] if areas else None

    def purse(self, navy: Navy) -> int:
        return navy.yards.build_points + production.allowance(self.theatre, navy.power, self.turn)

    def coming(self, navy: Navy, stage: Stage) -> int:
        return sum(each.count for each in navy.yards.spiral if each.stage is stage)

    def lacks_pilot(self, navy: Navy) -> bool:
        """For a bomber that it has, or has ordered."""
        names = [*navy.yards.reserve, *(each.name for each in navy.yards.spiral)]
        bombers = [n for n in names if self.theatre.is_plane(n) and self.theatre.rating(n).strike]
        planes = len(bombers) + self.coming(navy, Stage.CARRIER_PLANE)
        return planes > navy.yards.pilots + self.coming(navy, Stage.PILOT)

    def transfers(self, navy: Navy, *kinds: Kind) -> list[str]:
        """Ships that would come at once."""
        return [
            ship
            for ship in navy.yards.transfer_pool
            if self.theatre.rating(ship).kind in kinds and ship not in self.theatre.starred
        ]

    def comes_in_time(self, navy: Navy, item: str) -> bool:
        """Whether one is for sale that would serve for more than a turn."""
        units = production.stock(self.theatre, navy, item)
        return bool(units) and self.theatre.rating(units[-1]).turns + 1 < self.turns_left

    def fine_print(self) -> Orders:
        """The best planes that the pools can give."""
        return {
            "carrier planes": self.theatre.carrier_planes[-1].name,
            "scrap old": True,
            "keep bomber": Keep.NEWER.value,
            "other bomber": Spare.RETURN.value,
        }

    def build(self, items: Sequence[tuple[str, int]]) -> list[Orders]:
        listed = [(REPAIR, 1), (COMPLETE, 1), *items]
        return [{"do": item, "count": count} for item, count in listed if count > 0]
