"""The ways in which the computer's play differs. The defaults are the normal player's."""

import msgspec

from pbem.games.atlantic.model.orders import Spend, Target, Victim, When


class Style(msgspec.Struct, frozen=True, kw_only=True):
    """Whatever is None or empty is left to the player's own judgement."""

    greed: int = 3
    """An area is picked in proportion to this power of its worth."""
    air_minded: bool = False
    """Whether pilots and bombers are bought first."""
    withdraw_at: int | None = None
    thorough: bool = False
    """Whether it also gives the orders that seldom change, which another player may have left."""


class AxisStyle(Style, frozen=True, kw_only=True):
    pack: int = 3
    packs_share: int = 3
    """So many boats in an area halve its worth to the next pack."""
    caution: float = 1
    """How much an escort puts it off."""
    staying: float = 0.25
    """Where boats form no patrol lines, the chance that a pack from port stays on station."""
    roving: bool = False
    """Whether packs that are at sea stay out again, and so hunt far from any port."""
    lines: float = 0.75
    """Where boats form patrol lines, the chance that a pack does, and does not attack at once."""
    longest_line: int | None = None
    """With None, the boats that are left over make the packs longer."""
    foresight: bool = False
    """Whether ships and bombers go where the convoys will, if those shun the patrol lines."""
    late_sorties: float = 0.25
    italian_sortie: int | None = None
    """The round in which Italy's boats set out."""
    commit: When | None = None
    asw_limit: int | None = None
    surprise: tuple[Spend, ...] = ()
    italy_joins: float = 0.35
    raiders: float = 0.2
    """The chance that one is bought before the submarines."""
    squadron: int | None = None
    """Ships to a squadron that cruises for several turns. With None, all raid together for one."""
    fear_of_fighters: float = 1
    """By how much a fighter in reach divides an area's worth to a bomber."""
    lone_planes: float = 0.5
    """The chance that a plane flies without regard to the boats, so as not to give them away."""


class AlliedStyle(Style, frozen=True, kw_only=True):
    reserve: int = 4
    """Convoy points kept in port to mend a break."""
    crowding: float = 0.01
    """What each chain through an area adds to its cost for the next, in areas sailed.

    Below 0 it draws the chains together, under the same escorts.
    """
    safest_first: bool = False
    """Whether cargo is chosen by the danger on its way as well as by the length."""
    focus: int = 1
    """An area's need of escorts grows with this power of its traffic."""
    naval_round: int | None = None
    alarm: float = 2
    """What a fresh sighting adds to an area's danger."""
    alarm_at_a_line: float = 15
    """What each boat in a patrol line that is located adds."""
    hunters: float = 0
    """The chance that a cruiser or carrier searches from a high box, and does not escort."""
    quarry: Target | None = None
    patrolling: float = 0.5
    """The chance that a plane patrols, and does not wait at its base to cover."""
    wide_cover: bool = False
    """Whether bombers are spread among the bases, each to cover every route in its reach."""
    carriers: bool = False
    """Whether each navy keeps one, for the convoys that bombers can reach and fighters cannot."""
    losses: tuple[Victim, ...] = ()
    homing: bool = False
    """Whether ships return to their home port, and not the nearest."""
    british_fleet: int = 76
    american_fleet: int = 24
    """The convoy points that each builds up to."""
    convoy_share: float = 0.5
    """Of a turn's build points, the most that go on convoy points before any defender."""
