"""Why an order cannot be carried out, as facts, and the words for them."""

from enum import StrEnum, auto

import msgspec

from pbem.games.tarawa.model.orders import Odds


class Order(StrEnum):
    MOVE = auto()
    FIRE = auto()
    THROW = auto()
    PLACE = auto()
    ADVANCE = auto()
    FACE = auto()
    UNLOAD = auto()
    SCOUT = auto()
    SLIP = auto()
    SHELL = auto()
    REBUILD = auto()


class Why(StrEnum):
    # The ground.
    CLIFF = auto()
    NO_WADING = auto()
    TOO_HIGH = auto()
    TOO_STEEP = auto()
    TANK_AT_WIRE = auto()
    STAYS_ASHORE = auto()
    NO_BEACH = auto()
    BUILDING = auto()
    NO_WAY = auto()
    ALREADY_THERE = auto()
    NOT_ADJACENT = auto()
    TOO_TIRING = auto()
    NO_COVER = auto()
    TOO_FAR = auto()
    # A move.
    TOO_FEW_POINTS = auto()
    ENEMY_HOLDS = auto()
    WAITS_AT_WIRE = auto()
    GETTING_FREE = auto()
    NO_ASSAULT_PACE = auto()
    NO_DOUBLE_PACE = auto()
    MET_THE_ENEMY = auto()
    FULL = auto()
    HELD_BY_WIRE = auto()
    BOGGED = auto()
    SLOWED_BY_WIRE = auto()
    LEADERLESS = auto()
    FORESTALLED = auto()
    POOR_ODDS = auto()
    # Fire and charges.
    OWN_HEX = auto()
    NO_SIGHT = auto()
    OUT_OF_RANGE = auto()
    CANNOT_DEPRESS = auto()
    UNDER_THE_CLIFF = auto()
    OUT_OF_ARC = auto()
    CREW_UNFIT = auto()
    FRIENDS_THERE = auto()
    EMPTY = auto()
    TOO_HIGH_TO_THROW = auto()
    DUD = auto()
    NEVER_REACHED = auto()
    # The state of one unit.
    DESTROYED = auto()
    BROKEN = auto()
    STUNNED = auto()
    PINNED = auto()
    IMMOBILISED = auto()
    ABOARD = auto()
    STILL_ABOARD = auto()
    A_PASSENGER = auto()
    HAD_FIRED = auto()
    LOCKED = auto()
    IN_MELEE = auto()
    CAUGHT = auto()
    SERVING_A_GUN = auto()
    UNARMED = auto()


class Barred(msgspec.Struct, frozen=True, omit_defaults=True):
    why: Why
    rule: str
    at: str = ""
    """The hex that the order names, or the one in which the trouble lies."""
    start: str = ""
    unit: str = ""
    figures: tuple[float, ...] = ()
    odds: Odds | None = None
    halted_in: str = ""

    @property
    def cause(self) -> str:
        words = WORDS[self.why].format(*self.figures, **msgspec.structs.asdict(self))
        return f"{words} in {self.halted_in}" if self.halted_in else words


WORDS = {
    Why.CLIFF: "a cliff stands between {start} and {at}",
    Why.NO_WADING: "the Japanese never enter the ocean",
    Why.TOO_HIGH: "{at} is too high to climb from the ocean",
    Why.TOO_STEEP: "{at} costs {:g} MF from the ocean, and it can find {:g} at most",
    Why.TANK_AT_WIRE: "a tank cannot enter the wire in {at}",
    Why.STAYS_ASHORE: "a vehicle that has landed stays ashore",
    Why.NO_BEACH: "a vehicle lands only on open ground at level 0, and {at} is not",
    Why.BUILDING: "a vehicle cannot enter the building in {at}",
    Why.NO_WAY: "no way leads to {at}",
    Why.ALREADY_THERE: "it will be in {at} already",
    Why.NOT_ADJACENT: "{at} is not next to {start}",
    Why.TOO_TIRING: "{at} is too hard a step for men who are CX",
    Why.NO_COVER: "{at} has no jungle, building or trench",
    Why.TOO_FAR: "{at} is more than {:g} hexes from {start}",
    Why.TOO_FEW_POINTS: "it has too few points left to enter {at}",
    Why.ENEMY_HOLDS: "the enemy holds {at}, which only an advance can enter",
    Why.WAITS_AT_WIRE: "it waits for the wire in {at} to be cleared",
    Why.GETTING_FREE: "it spent the turn trying to get free",
    Why.NO_ASSAULT_PACE: "it could not keep the assault pace",
    Why.NO_DOUBLE_PACE: "it could not keep the double pace",
    Why.MET_THE_ENEMY: "it ran into the enemy at {at}",
    Why.FULL: "{at} was full",
    Why.HELD_BY_WIRE: "the wire in {at} held it up",
    Why.BOGGED: "it bogged in {at}",
    Why.SLOWED_BY_WIRE: "it stopped in {at}: the wire had slowed it",
    Why.LEADERLESS: "it stopped in {at}: it had lost its leader's help",
    Why.FORESTALLED: "the enemy came on first",
    Why.POOR_ODDS: "odds of {:g} to {:g} were short of {odds}",
    Why.OWN_HEX: "it cannot fire into its own hex",
    Why.NO_SIGHT: "there is no line of sight from {start} to {at}",
    Why.OUT_OF_RANGE: "{at} is out of range",
    Why.CANNOT_DEPRESS: "the gun cannot depress to {at}, {:g} levels below it",
    Why.UNDER_THE_CLIFF: "the cliff shields {at} from the gun",
    Why.OUT_OF_ARC: "{at} is outside the machine gun's arc",
    Why.CREW_UNFIT: "its crew was in no state to turn it",
    Why.FRIENDS_THERE: "our own men were in {at}",
    Why.EMPTY: "{at} was empty",
    Why.TOO_HIGH_TO_THROW: "{at} is too high to throw a charge up to",
    Why.DUD: "the charge was a dud",
    Why.NEVER_REACHED: "{unit} never reached {at}",
    Why.DESTROYED: "was destroyed",
    Why.BROKEN: "was broken",
    Why.STUNNED: "was stunned",
    Why.PINNED: "was pinned",
    Why.IMMOBILISED: "was immobilised",
    Why.ABOARD: "was aboard {unit}",
    Why.STILL_ABOARD: "was still aboard",
    Why.A_PASSENGER: "was aboard",
    Why.HAD_FIRED: "had fired",
    Why.LOCKED: "was locked in melee",
    Why.IN_MELEE: "was in melee",
    Why.CAUGHT: "was caught in the wire",
    Why.SERVING_A_GUN: "was serving its gun",
    Why.UNARMED: "was without a working weapon",
}
"""A first-edition game stores these words, so any that is reworded must be kept for it."""
