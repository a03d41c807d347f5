"""Open sea: what its hexes are called, and the courses across it."""

import math
from functools import lru_cache

from pbem.engine.hexes import COMPASS, Hex

COURSES = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
INITIALS = {"".join(word[0] for word in course.split("-")).upper(): course for course in COURSES}

_MIDDLE = 50


@lru_cache(maxsize=4096)
def hex_name(place: Hex) -> str:
    """Its column and then its row. The battle starts round 5050."""
    return f"{place.column + _MIDDLE:02}{place.r + _MIDDLE:02}"


def hex_named(name: str) -> Hex:
    return Hex.in_rows(int(name[:2]) - _MIDDLE, int(name[2:]) - _MIDDLE)


def sea_room(place: Hex) -> int:
    """How many more hexes a ship can go, whatever her course, before they run out of names."""
    return _MIDDLE - 1 - max(abs(place.column), abs(place.r))


def ahead(place: Hex, course: str) -> Hex:
    """The next hex on a course. North and south cross the grain, so a ship zigzags."""
    if course not in COMPASS:
        course += "-west" if place.r % 2 else "-east"
    return place.step(COMPASS.index(course))


def bearing(start: Hex, end: Hex) -> str:
    """The nearest point of the compass, for reports only."""
    east, south = end.plus(start, -1).centre()
    return COURSES[round(math.atan2(east, -south) / math.tau * len(COURSES)) % len(COURSES)]
