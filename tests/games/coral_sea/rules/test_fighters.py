"""Which fighters rise, and whom they fire on."""

import pytest

from pbem.games.coral_sea.model.events import (
    Dogfight,
    Reason,
    Result,
    Scored,
    StrikeLaunched,
    Weapon,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

HIT, MISS = 1, 6
UNNAMED = "an enemy carrier unit"
FIGHTER_UP = air("Moresby Fighter", intercept="anything")
RAID_ON_MORESBY = air("Rabaul Bomber 1", strike=["Port Moresby port"])


def both_bombers(first, second):
    return {
        "air": {"Rabaul Bomber 1": {"strike": [first]}, "Rabaul Bomber 2": {"strike": [second]}}
    }


@pytest.mark.rule("CS-31")
@pytest.mark.parametrize(("area", "fighters"), [("Coral Sea", 1), ("Solomon Sea", 0)])
def test_the_land_fighter_meets_a_carrier_strike_within_its_range(area, fighters):
    after = Board.duel(["Sims"], ["Shoho"], area).play(
        allies=FIGHTER_UP, japan=force("Red", attack=[area])
    )
    assert after.events(StrikeLaunched) == [StrikeLaunched("japan", 1, 0, fighters)]
    assert after.results("Moresby Fighter") == [
        Result.INTERCEPTED if fighters else Result.NOTHING_TO_INTERCEPT
    ]


def test_a_fighter_rises_once_in_the_enemys_move_and_once_in_its_attacks():
    board = Board.quiet()
    board.put("Red", ["Shoho"], "Coral Sea")
    after = board.play(
        allies=FIGHTER_UP | force("Canberra", sail=["Coral Sea"]),
        japan=both_bombers("Port Moresby port", "Port Moresby airfield 1"),
    )
    assert after.results("Moresby Fighter") == [Result.INTERCEPTED] * 2


@pytest.mark.rule("CS-23")
def test_each_fighter_engages_a_bomber_of_its_own():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Cairns")
    after = board.play(japan=both_bombers("Cairns port", "Cairns port"))
    assert after.dogfights() == [
        ("Yorktown Air 1", "Rabaul Bomber 1"),
        ("Yorktown Air 2", "Rabaul Bomber 2"),
    ]
    assert [each.against_fighter for each in after.events(Dogfight)] == [False, False]
    assert after.results("Yorktown Air 1") == []


def test_carrier_aircraft_meet_a_raid_as_soon_as_it_is_in_range():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Port Moresby")
    after = board.play(allies=FIGHTER_UP, japan=RAID_ON_MORESBY)
    assert [(e.fighter, e.over_port) for e in after.events(Dogfight)] == [("Yorktown Air 1", "")]


@pytest.mark.parametrize(
    ("place", "facility", "fighters"),
    [
        pytest.param("Coral Sea", "Cairns port", 1, id="in range"),
        pytest.param("Coral Sea", "Townsville port", 1, id="a base on its area"),
        pytest.param("Solomon Sea", "Port Moresby port", 1, id="three hexes off"),
        pytest.param("Solomon Sea", "Townsville port", 0, id="a base on another area"),
        pytest.param("Brisbane", "Port Moresby port", 0, id="out of range"),
        pytest.param("Townsville", "Cairns port", 1, id="from port"),
        pytest.param("Townsville", "Port Moresby port", 0, id="from a distant port"),
        pytest.param("Pearl Harbor", "Cairns port", 0, id="from off the map"),
    ],
)
def test_carrier_aircraft_cover_their_range_and_the_bases_on_their_area(place, facility, fighters):
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], place)
    board.put("Red", ["Shoho"], "Coral Sea")
    after = board.play(japan=force("Red", attack=[facility]))
    assert after.events(StrikeLaunched) == [StrikeLaunched("japan", 1, 0, fighters)]


def test_a_carrier_unit_that_has_met_one_raid_leaves_the_next_to_another():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Cairns")
    after = board.play(japan=both_bombers("Cairns port", "Cairns airfield"))
    assert [fighter for fighter, _ in after.dogfights()] == ["Yorktown Air 1", "Yorktown Air 2"]


@pytest.mark.parametrize("intercept", ["anything", "never"])
def test_a_carriers_aircraft_defend_it_however_often_they_have_flown(intercept):
    board = Board.quiet()
    board.put("Red", ["Shoho"], "Solomon Sea")
    bombers = ("Moresby Bomber", "Cairns Bomber")
    after = board.play(
        allies={"air": {name: {"strike": ["Solomon Sea"]} for name in bombers}},
        japan=force("Red", intercept=intercept),
    )
    assert after.dogfights() == [("Shoho Air 1", name) for name in bombers]


def test_a_carrier_unit_rises_once_against_one_stack():
    board = Board.quiet(**{"air units": "one"})
    board.put("Blue", ["Yorktown"], "Guadalcanal")
    after = board.play(japan=both_bombers("Guadalcanal", "Guadalcanal"))
    assert after.dogfights() == [("Yorktown Air 1", "Rabaul Bomber 1")]


@pytest.mark.rule("CS-26")
@pytest.mark.parametrize(("intercept", "chased"), [("anything", True), ("never", False)])
def test_aircraft_that_defend_only_their_own_force_wait_overhead(intercept, chased):
    board = Board.quiet()
    board.put("Red", ["Shoho"], "Solomon Sea")
    after = board.play(
        allies={"air": FIGHTER_UP["air"] | {"Moresby Bomber": {"strike": ["Solomon Sea"]}}},
        japan=force("Red", intercept=intercept),
    )
    assert after.dogfights() == [
        *[("Moresby Fighter", "Shoho Air 1")] * chased,
        ("Shoho Air 1", "Moresby Bomber"),
    ]


@pytest.mark.rule("CS-26")
@pytest.mark.parametrize(
    ("dice", "duels"),
    [
        ([MISS, MISS, MISS], ["pursuer", "fighter", "bomber"]),
        ([HIT, MISS], ["pursuer", "bomber"]),
        ([MISS, HIT], ["pursuer", "fighter"]),
    ],
)
def test_a_chase_is_settled_from_its_end_and_a_fighter_that_is_hit_makes_no_attack(dice, duels):
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Coral Sea")
    board.put("Red", ["Shoho"], "Solomon Sea")
    after = board.play(japan=RAID_ON_MORESBY, rolls={"dogfight": dice})
    against = {
        "pursuer": ("Yorktown Air 2", UNNAMED, True),
        "fighter": (UNNAMED, "Yorktown Air 1", True),
        "bomber": ("Yorktown Air 1", "Rabaul Bomber 1", False),
    }
    fought = [(e.fighter, e.victim, e.against_fighter) for e in after.events(Dogfight)]
    assert fought == [against[victim] for victim in duels]


@pytest.mark.rule("CS-26")
def test_a_fighter_that_joined_a_chase_does_not_also_meet_a_bomber():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Coral Sea")
    board.put("Red", ["Shoho"], "Solomon Sea")
    after = board.play(japan=both_bombers("Port Moresby port", "Port Moresby port"))
    assert after.dogfights()[2:] == [
        ("Yorktown Air 1", "Rabaul Bomber 1"),
        ("Yorktown Air 3", "Rabaul Bomber 2"),
    ]


@pytest.mark.rule("CS-26")
def test_carriers_in_port_go_for_the_first_fighter_and_keep_out_of_the_chase():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Port Moresby")
    board.put("Red", ["Shoho"], "Rabaul")
    assert board.play(japan=RAID_ON_MORESBY).dogfights() == [
        (UNNAMED, "Yorktown Air 1"),
        ("Yorktown Air 1", "Rabaul Bomber 1"),
    ]


def test_the_land_fighter_still_rises_after_a_carrier_unit_is_driven_off():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Port Moresby")
    board.put("Red", ["Shoho"], "Rabaul")
    after = board.play(allies=FIGHTER_UP, japan=RAID_ON_MORESBY, rolls={"dogfight": [HIT]})
    assert after.dogfights() == [
        (UNNAMED, "Yorktown Air 1"),
        ("Moresby Fighter", "Rabaul Bomber 1"),
    ]


@pytest.mark.rule("CS-31")
@pytest.mark.parametrize(
    ("orders", "bombers", "escorts"),
    [({}, 4, 2), ({"fighters": 0}, 6, 0), ({"fighters": 5}, 1, 5), ({"fighters": 9}, 1, 5)],
)
def test_two_units_escort_unless_ordered_otherwise_and_one_always_bombs(orders, bombers, escorts):
    after = Board.duel(["Yorktown", "Lexington"], ["Ushio"]).play(
        allies=force("Blue", attack=[OPEN_SEA], **orders)
    )
    assert after.events(StrikeLaunched) == [StrikeLaunched("allies", bombers, escorts, 0)]


@pytest.mark.rule("CS-31", "CS-28")
def test_the_strongest_unit_carries_the_bombs_and_adds_nothing_to_its_rolls():
    board = Board.duel(["Yorktown"], ["Ushio"])
    board.air("Yorktown Air 1").steps = board.air("Yorktown Air 2").steps = 1
    runs = board.play(allies=force("Blue", attack=[OPEN_SEA])).shots(Weapon.BOMB)
    assert [(run.firer, run.roll.modifier) for run in runs] == [("Yorktown Air 3", 0)] * 3


@pytest.mark.rule("CS-31")
@pytest.mark.parametrize(("shield", "victims"), [(True, "312"), (False, "123")])
def test_escorts_fire_first_and_the_fighters_must_then_get_past_them(shield, victims):
    board = Board.duel(["Yorktown"], ["Zuikaku"])
    board.vary("combat", escorts_shield_bombers=shield)
    after = board.play(japan=force("Red", attack=[OPEN_SEA], fighters=1, withdraw="at once"))
    assert [(e.fighter, e.victim, e.against_fighter) for e in after.events(Dogfight)[:4]] == [
        ("Zuikaku Air 3", "Yorktown Air 1", True),
        *(
            (f"Yorktown Air {number}", f"Zuikaku Air {victim}", victim == "3")
            for number, victim in enumerate(victims, 1)
        ),
    ]


@pytest.mark.rule("CS-45", "CS-F2")
def test_a_destroyed_air_unit_costs_a_point_and_a_carriers_is_not_named():
    board = Board.quiet()
    board.put("Red", ["Shoho"], "Coral Sea")
    board.air("Shoho Air 1").steps = board.air("Rabaul Bomber 1").steps = 1
    after = board.play(
        japan=force("Red", attack=["Cairns port"]) | RAID_ON_MORESBY, rolls={"base bombing": [3, 3]}
    )
    assert [each for each in after.events(Scored) if each.reason is Reason.AIR_LOST] == [
        Scored("japan", -1, Reason.AIR_LOST, "a carrier air unit"),
        Scored("japan", -1, Reason.AIR_LOST, "Rabaul Bomber 1"),
    ]
