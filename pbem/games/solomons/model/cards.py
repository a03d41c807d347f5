"""What a class of ship or a type of aircraft can do."""

from enum import StrEnum
from functools import cached_property

from pbem.engine.checklist import Checklist
from pbem.engine.prose import matching
from pbem.engine.scenario import Count, Data
from pbem.games.solomons.model.clock import Month


class Kind(StrEnum):
    """Surface ships stand in the order in which a force is announced (SO-15)."""

    CARRIER = "carrier"
    BATTLESHIP = "battleship"
    CRUISER = "cruiser"
    TENDER = "seaplane tender"
    DESTROYER = "destroyer"
    AUXILIARY = "auxiliary"
    SUBMARINE = "submarine"
    FIGHTER = "fighter"
    DIVE_BOMBER = "dive bomber"
    TORPEDO_BOMBER = "torpedo bomber"
    PATROL_BOMBER = "patrol bomber"
    FLOATPLANE = "floatplane"


KINDS = tuple(Kind)
SURFACE = KINDS[: KINDS.index(Kind.SUBMARINE)]
AIRCRAFT = KINDS[KINDS.index(Kind.FIGHTER) :]
GUNSHIPS = (Kind.BATTLESHIP, Kind.CRUISER, Kind.DESTROYER)


class Ability(StrEnum):
    ALTERNATE_PAYLOAD = "Alternate Payload"
    ANTIAIR_SPECIALIST = "Antiair Specialist"
    DETERMINED_ATTACK = "Determined Attack"
    ESCORT = "Escort"
    EXPERT_BOMBER = "Expert Bomber"
    EXPERT_DOGFIGHTER = "Expert Dogfighter"
    EXPERT_TORPEDOES = "Expert Torpedoes"
    EXTENDED_RANGE = "Extended Range"
    FLAGSHIP = "Flagship"
    HI_LEVEL_BOMBER = "Hi-Level Bomber"
    INFILTRATOR = "Infiltrator"
    LANDING = "Landing"
    LAND_FIGHTER = "Land Fighter"
    LOITER = "Loiter"
    LONG_LANCE = "Long Lance"
    NIGHT_FIGHTER = "Night Fighter"
    NIGHT_SPECIALIST = "Night Specialist"
    PRESS_THE_ATTACK = "Press the Attack"
    RADAR_FIRE_CONTROL = "Radar Fire Control"
    SEAPLANE_DETACHMENTS = "Seaplane Detachments"
    SEA_BASING = "Sea Basing"
    SKILLED_SEARCH = "Skilled Search"
    SLOW = "Slow"
    STALWART = "Stalwart"
    TOKYO_EXPRESS = "Tokyo Express"
    TORPEDO_DEFENSE = "Torpedo Defense"
    VITAL_CARGO = "Vital Cargo"


class Card(Data, frozen=True, dict=True):
    name: str
    kind: Kind
    cost: int
    armor: tuple[int, int, int]
    side: str = ""
    """Empty if both sides have it."""
    rule: str = "SO-12"
    speed: Count = 2
    capital: bool = False
    american: bool = True
    """Read only for the Allies (SO-8)."""
    guns: tuple[Count, ...] = ()
    secondary: tuple[Count, ...] = ()
    torpedoes: tuple[Count, ...] = ()
    bombs: Count = 0
    antiair: Count = 0
    depth_charges: Count = 0
    squadrons: Count = 0
    abilities: tuple[str, ...] = ()
    ships: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    dates: dict[str, Month] = {}

    def __post_init__(self) -> None:
        with Checklist() as check:
            cause = f"{self.name} needs armor and hull of 1 or more"
            check.require(min(self.armor) >= 1, cause, "armor")
            check.require(self.cost >= 0, f"{self.name} cannot cost less than nothing", "cost")
            check.all_known(f"ship of the {self.name}", self.dates, self.ships)
            check.all_known(
                "ability", self.abilities, Ability, lambda text: _parse_ability(text)[0]
            )

    @cached_property
    def ratings(self) -> dict[Ability, int]:
        return {Ability(name): rating for name, rating in map(_parse_ability, self.abilities)}

    def rating(self, ability: Ability) -> int:
        """The number beside an ability: 1 if the card gives none, and 0 if it lacks the ability."""
        return self.ratings.get(ability, 0)

    @cached_property
    def hull(self) -> int:
        return self.armor[2]

    @cached_property
    def is_named(self) -> bool:
        return bool(self.ships or self.reserve)

    @cached_property
    def flies(self) -> bool:
        return self.kind in AIRCRAFT

    @cached_property
    def is_seaplane(self) -> bool:
        return bool(self.rating(Ability.SEA_BASING) or self.rating(Ability.LOITER))

    @cached_property
    def troop_room(self) -> int:
        return max(map(self.rating, (Ability.LANDING, Ability.TOKYO_EXPRESS, Ability.VITAL_CARGO)))

    def is_crippled(self, damage: int) -> bool:
        return 0 < damage == self.hull - 1


def _parse_ability(text: str) -> tuple[str, int]:
    name, _, number = text.rpartition(" ")
    name, rating = (name, int(number)) if number.isdecimal() else (text, 1)
    return next(iter(matching(name, Ability)), name), rating
