"""Sighting reports, which are all that a side sees of the enemy in a blind game."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from pbem.games.coral_sea.model.tables import Blind, Kind, Look
from pbem.games.coral_sea.model.units import OwnForce

T = TypeVar("T")

RADIO, LOOKOUTS = "Radio intelligence", "Lookouts"
DUSK = 18
TRUE_LOOKS = tuple(look for look in Look if look not in (Look.SHIPS, Look.RADIO))


class Report(msgspec.Struct, frozen=True, order=True, gc=False):
    """It names no force, so that nothing in it can show whether it is true (CS-F8)."""

    phase: int
    hour: int
    area: str
    source: str
    """The force or bomber that searched, or radio intelligence, or lookouts."""
    look: Look
    by_scouts: bool = False

    @property
    def by_lookouts(self) -> bool:
        """Told by its hour, since a player may give a force any name."""
        return self.hour == DUSK


class Truth(msgspec.Struct, frozen=True):
    """What lay behind a false report: a force, which is the dummy if it has no ships, or none."""

    force: str = ""
    kinds: tuple[Kind, ...] = ()


class Signal(msgspec.Struct, frozen=True):
    """A report as the umpire has it."""

    report: Report
    truth: Truth | None = None
    """Only if the report is false."""


def or_empty(stored: Sequence[T] | UnsetType) -> Sequence[T]:
    """For a field that only a blind game sets."""
    return () if stored is UNSET else stored


def sightings_in(reports: Sequence[Report] | UnsetType, phase: int, area: str) -> list[Report]:
    """Those that an attack in a phase can go on, the earliest first. A radio fix is none."""
    fresh = (each for each in or_empty(reports) if (each.phase, each.area) == (phase - 1, area))
    return sorted(each for each in fresh if each.look not in (Look.NOTHING, Look.RADIO))


def needed_to_find(table: Blind, sightings: list[Report], *, in_weather: bool) -> int:
    """The least that an attack's die must show (CS-77)."""
    modifier = table.report_modifier if sightings else 0
    if any(each.by_scouts for each in sightings):
        modifier = table.scouts_report_modifier
    return table.attack_finds_on - modifier - table.weather_modifier * in_weather


def true_look(force: OwnForce) -> Look:
    """A dummy is made to look just like a fleet (CS-79)."""
    carriers = sum(ship.kind.carries_aircraft for ship in force.ships)
    if carriers or not force.ships:
        return Look.ONE_CARRIER if carriers == 1 else Look.CARRIERS
    if force.has(Kind.OILER):
        return Look.OILER
    return Look.CRUISERS if force.has(Kind.CRUISER) else Look.SMALL_SHIPS
