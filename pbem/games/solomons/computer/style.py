"""The settings by which the levels of the computer player differ, and its plans from each other."""

from enum import Enum, auto
from random import Random

import msgspec
from msgspec.structs import replace


class Posture(Enum):
    """What warships do about an enemy who is near."""

    JUDGE = auto()
    """Attack the weaker, and retire from the stronger."""
    CHARGE = auto()
    RETIRE = auto()
    SHADOW = auto()
    SWEEP = auto()


class Style(msgspec.Struct, frozen=True, kw_only=True):
    """The defaults are the normal player's."""

    sleep: int = 12
    """The most turns that it lets pass without new orders."""
    whim: float = 0.3
    """The share by which chance may change a mission's worth."""
    superiority: float = 1.25
    """Troops to land for each defender."""
    sure_superiority: float = 1.25
    """The same, where it has lately counted them and so will waste none."""
    margin: int = 4
    """Troops to land over and above those."""
    garrison: int = 5
    prize_garrison: int = 9
    largest_landing: int = 28
    escort_cruisers: int = 1
    escort_destroyers: int = 0
    load_for_a_destroyer: int = 7
    """A landing of so many troops has one more."""
    remembers_boats: int = 60
    """For so many turns after it has met a submarine, a destroyer sails with every load."""
    too_many_boats: int = 3
    """With so many met in that time, battleships sail only against battleships."""
    small_landing: int = 5
    """The most troops that an island may need, to be one more stop on a voyage to its neighbour."""
    redeploys: bool = True
    """Whether it ships spare troops on from islands that it has won."""
    empties_outpost: float = 0.4
    """The largest share of the outpost's garrison that it fetches to the islands."""
    fetching: float = 9
    """What that is worth, beside about 10 for an empty island."""
    outpost_assault: int = 0
    """The troops that Japan stakes on the outpost's having been stripped (SO-7)."""
    by_night: bool = True
    feints: float = 0.15
    """The chance that a lone cruiser sails with a landing, as if it were another."""
    building: float = 5
    """What a new base is worth, beside about 10 for an empty island."""
    airfield_at: int = 3
    """How many islands short of SO-6 Japan may be, to build the airfield that it needs."""
    ships_short: int = 1
    """The same, of the capital ships that the Allies must sink for SO-5."""
    airfield_worth: float = 8
    boats: int = 1
    boat_worth: float = 5
    ambush_at: int = 10
    """How many hexes from the enemy's home its submarines wait."""
    battleships: int = 0
    """In a fleet that it keeps at sea. With none, it sends short sorties."""
    most_battleships: int = 4
    fleet_worth: float = 25
    daring: float = 1
    """The strongest enemy that warships attack, as a share of their own strength."""
    fleet_cruisers: int = 0
    fleet_destroyers: int = 1
    fleet_at: int = 14
    """How many hexes from the enemy's home the fleet waits."""
    blockade_at: int = 10
    """The same, once the prize is ours and no enemy battleship is at sea."""
    reach: int = 4
    """How far off a force may be, for warships to go after it."""
    dashes: bool = False
    """Whether it burns fuel to catch a force that would slip by."""
    raids: float = 0
    """The chance, each time that it gives orders while ahead, of a carrier raid on a base."""
    patrol_bombers: bool = True
    dive_bombers: bool = False
    """Ashore. They strike four times as often, but may have to be ferried."""
    picks_targets: bool = False
    """Whether aircraft let empty ships pass and raid bases, and boats let them pass too."""
    last_landings: int = 14
    """From so many turns before the end, it lands only to deny the enemy his islands. This and
    `pickets` serve only where nothing is scored over time."""
    pickets: bool = False
    """Whether a warship guards each of its own islands at the end."""
    posture: Posture = Posture.JUDGE
    convoys_wait: bool = False
    """Whether transports draw off from enemy warships."""
    battle_range: int = 2
    break_off: int = 50
    goes_for_warships: bool = False
    all_out: bool = False
    """Whether every squadron attacks, by night too, and none is kept overhead."""


NORMAL = Style()
HARD = Style(
    sleep=16,
    whim=0.15,
    superiority=1.1,
    sure_superiority=1.8,
    margin=2,
    garrison=2,
    small_landing=4,
    prize_garrison=11,
    largest_landing=28,
    escort_cruisers=0,
    empties_outpost=0.8,
    fetching=18,
    outpost_assault=32,
    airfield_at=4,
    ships_short=3,
    airfield_worth=14,
    feints=0.05,
    building=0,
    boat_worth=11,
    battleships=1,
    most_battleships=3,
    fleet_worth=16,
    daring=1.3,
    fleet_destroyers=0,
    reach=5,
    dashes=True,
    raids=0.1,
    patrol_bombers=False,
    dive_bombers=True,
    picks_targets=True,
    last_landings=28,
    pickets=True,
    battle_range=3,
    break_off=50,
)


def beginner(rng: Random) -> Style:
    """Lands too few and by day, is slow to fill its bases, and ignores the calendar."""
    return replace(
        NORMAL,
        whim=0.7,
        superiority=0.95,
        sure_superiority=0.95,
        largest_landing=13,
        escort_cruisers=rng.randrange(2),
        escort_destroyers=1,
        by_night=False,
        feints=0,
        redeploys=False,
        building=9,
        patrol_bombers=rng.random() < 0.35,
        last_landings=0,
    )
