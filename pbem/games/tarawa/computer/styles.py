"""The settings in which the computer's ways of playing differ. The defaults are `normal`'s.

Merits are in no unit: they were set by trial, in games between players with random settings.
"""

import msgspec

from pbem.games.tarawa.model.orders import BLANK, Hatch, Odds, Pivot, Prefer, StackOrders


class Layout(msgspec.Struct, frozen=True, kw_only=True):
    """What Japan looks for in a post."""

    whim: float = 1.5
    """How much chance may add to its merit."""
    field_of_fire: float = 5
    near_an_objective: float = 1.5
    on_an_objective: float = 4
    inland: float = -1.5
    """For each hex from the shore."""
    cover: float = 0.5
    digging: float = 1
    """What it costs to spend a trench on a post that has no cover."""
    on_the_beach: float = 0
    guns_inland: float = -5
    guns_arc: float = 3
    guns_massing: float = 1
    """For each hex nearer to the keep: the objectives that are enough, and lie closest together."""
    guns_in_cover: bool = False
    lures: bool = False
    """Whether the hidden squad has first choice of post, so that the best one looks empty."""
    gap_under_fire: float = 0
    """How much the beach that is left unwired is chosen for the fire that covers it."""


class Stealthy(msgspec.Struct, frozen=True, kw_only=True):
    """How Japan fights where its men can slip from post to post."""

    opens_at: int = 3
    """The range at which concealed men open fire on those who have landed."""
    greets_waders: float = 0.9
    """The chance that concealed men with only waders in range fire at all in that turn."""
    guns_open_at: int | None = 2
    dodges: float = 0.6
    """The chance that men who have been seen give up their fire to slip away."""
    weighs_the_risk: bool = False
    """Whether only the best targets for the ships do so, and those with nothing to fire at."""
    inertia: float = 1.5
    """How much better a post must be for concealed men to leave theirs."""
    # The merits of a post.
    objective: float = 3
    nearness: float = 0.3
    ambush: float = 1.5
    caution: float = 0.3
    cover: float = 0.3
    whim: float = 1
    thrift: float = 1.5
    """The price that a counter-attack must fetch for each point risked."""
    least_profit: float = 1
    feints: float = 2
    """How often dummies shift, as a multiple of how often men do."""


class Defending(msgspec.Struct, frozen=True, kw_only=True):
    layout: Layout = Layout()
    # The standing orders of each sort of unit.
    riflemen: StackOrders = BLANK
    crews: StackOrders = StackOrders(prefer=Prefer.INFANTRY)
    guns: StackOrders = BLANK
    patience: int = 4
    """The least firepower for which concealment is given up, against men in cover."""
    ambush_range: int = 2
    watches_the_land: bool = False
    """Whether first fire is kept for men who have left the water."""
    turns_guns: bool = True
    # The merits of a hex: out of the enemy's fire, with a field of fire, in cover, and unseen.
    caution: float = 1
    zeal: float = 1.5
    cover: float = 0.3
    stealth: float = 0
    inertia: float = 0.8
    urgency: float = 0.5
    """How much the objectives count until the last turns."""
    last_turns: int = 2
    feints: float = 0.08
    """The chance that a dummy shifts its ground. It matches how often men move and stay a "?"."""
    thrift: float | None = None
    """The price that a counter-attack must fetch for each man risked. With none, it makes none."""
    stealthy: Stealthy = Stealthy()


class Attacking(msgspec.Struct, frozen=True, kw_only=True):
    # The standing orders of each sort of unit.
    riflemen: StackOrders = StackOrders(min_firepower=1)
    vehicles: StackOrders = BLANK
    # What counts against a place in the surf.
    landing_danger: float = 0.125
    landing_crowd: float = 3
    landing_effort: float = 1
    lands_singly: bool = False
    packs_lvts: bool = False
    # The landing.
    blows_wire: bool = True
    waits_for_the_gap: bool = False
    wades_out: bool = False
    """Whether waders fire, and then advance ashore, instead of running for it."""
    unloads_at_sea: bool = False
    riders_advance: bool = False
    good_shot: float = 1
    """The worth of a shot for which a vehicle stays where it is."""
    # The fight ashore.
    slack: int | None = None
    """Men with so many turns to spare fire, and then advance. With none, they move as well."""
    last_turns: int = 2
    """In which men run, and fight at worse odds."""
    splits: bool = False
    crowding: float = 0.22
    """How much the strength already sent to an objective puts men off going for it."""
    wariness: float = 0
    """How much the strength that guards it does."""
    # The merits of an advance: into cover, away from friends, none at all, and on the enemy.
    cover: float = 0
    spread: float = 0
    lingering: float = 0
    storming: float = 0
    odds: Odds = Odds.DOUBLE
    against_the_unknown: int = 12
    """The least strength that advances on a "?"."""
    throws: bool = False
    """Whether charges are thrown at men, instead of being placed."""
    softens: bool = False
    """Whether men fire at the objective before anything else, though it looks empty."""
    rallies_on_leaders: bool = False
    scouts_under: float = 3
    """A stack scouts a "?" unless it has a shot that is worth this much."""
    # What the ships aim at, as shares of the worth of a gun's crew, which cannot slip away.
    shells_the_seen: float = 0.5
    shells_the_unknown: float = 0.4
    shells_near: float = 0.2
    """How much more a target is worth on an objective, or beside our men."""
    shelling_whim: float = 0.5


class Style(msgspec.Struct, frozen=True):
    attacking: Attacking = Attacking()
    defending: Defending = Defending()


NORMAL = Style()
BEST = Style(
    Attacking(
        vehicles=StackOrders(hatch=Hatch.OPEN, prefer=Prefer.INFANTRY),
        landing_danger=0.8,
        landing_crowd=5,
        landing_effort=0.4,
        lands_singly=True,
        wades_out=True,
        riders_advance=True,
        good_shot=0.4,
        splits=True,
        crowding=0.3,
        cover=1,
        spread=1.5,
        storming=3,
        odds=Odds.EVEN,
        against_the_unknown=3,
        rallies_on_leaders=True,
        scouts_under=1.5,
        shells_the_unknown=0.25,
        shells_near=1.2,
        shelling_whim=1,
    ),
    Defending(
        layout=Layout(
            field_of_fire=1.5,
            near_an_objective=1.8,
            # A squad that had to go and man one later would be known for real.
            on_an_objective=9,
            inland=-3.5,
            cover=1,
            on_the_beach=-3,
            guns_inland=-6,
            guns_arc=4,
            guns_massing=0,
            lures=True,
            gap_under_fire=3,
        ),
        guns=StackOrders(pivot=Pivot.YES),
        patience=1,
        ambush_range=4,
        watches_the_land=True,
        cover=0.6,
        last_turns=1,
        feints=0.05,
        stealthy=Stealthy(
            opens_at=6,
            greets_waders=1,
            dodges=0.4,
            weighs_the_risk=True,
            feints=2.6,
            inertia=6,
            objective=1.3,
            nearness=0.15,
            ambush=2.5,
            caution=0,
            cover=0,
            whim=0.5,
            least_profit=0.3,
        ),
    ),
)
BEGINNER = Style(
    # Lands in a bunch under fire, gets out of the LVTs too soon, and throws charges at men.
    Attacking(
        landing_danger=0.05, landing_crowd=2, unloads_at_sea=True, throws=True, scouts_under=0.2
    ),
    # Hangs back from the beach, holds its fire too long, and wastes its guns on waders.
    Defending(
        layout=Layout(whim=3, inland=-0.5, guns_inland=-2, guns_in_cover=True),
        guns=StackOrders(prefer=Prefer.INFANTRY),
        turns_guns=False,
        last_turns=3,
        stealthy=Stealthy(opens_at=2, greets_waders=0.65, caution=1),
    ),
)
