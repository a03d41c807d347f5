"""Searches, false reports, weather and radio."""

import pytest

from pbem.games.coral_sea.model.events import Misreported, Moved
from tests.games.coral_sea.blind.sea import HERE, JAPANESE, THERE, Sea, seen
from tests.games.coral_sea.board import air, force

LOOK_THERE = force("Blue", search=[THERE])


@pytest.mark.rule("CS-72", "CS-F8")
def test_the_enemy_sails_unseen_and_nothing_intercepts_it():
    def voyage(*route):
        return Sea().play(japan=force("Red", sail=list(route)))

    after = voyage(HERE, "Brisbane")
    assert after.seen_by("allies") == voyage().seen_by("allies")
    assert (after.known().contacts, after.events(Moved), after.actions()) == ((), [], [])
    assert after.control == {HERE: "allies"}


@pytest.mark.rule("CS-73", "CS-74")
def test_a_search_looks_where_the_enemy_has_sailed_to():
    after = Sea().play(
        allies=force("Blue", search=[THERE, "Coral Sea"]), japan=force("Red", sail=["Coral Sea"])
    )
    assert sorted(seen(after)) == [("Coral Sea", "carriers"), (THERE, "nothing")]


@pytest.mark.rule("CS-74", "CS-76")
@pytest.mark.parametrize(
    ("orders", "weather", "needed"),
    [
        (force("Blue", search=["Coral Sea"]), ("Coral Sea",), 3),
        (air("Moresby Bomber", search="Coral Sea"), (), 5),
        (force("S-42", sail=["Coral Sea"]), (), 5),
    ],
)
def test_scouts_find_more_than_bombers_and_submarines_and_weather_hides(orders, weather, needed):
    def look(die):
        sea = Sea(red_at="Coral Sea")
        sea.state.weather = weather
        return [look for _, look in seen(sea.play(allies=orders, rolls={"search": [die]}))]

    assert (look(needed - 1), look(needed)) == (["nothing"], ["carriers"])


@pytest.mark.rule("CS-74")
@pytest.mark.parametrize(
    ("orders", "die"),
    [(force("Blue", search=["Coral Sea"]), 1), (force("S-42", sail=["Coral Sea"]), 3)],
)
def test_a_late_report_is_silence_until_it_comes_a_phase_after(orders, die):
    sea = Sea(red_at="Coral Sea")
    late = sea.play(allies=orders, rolls={"signal": [die]})
    missed = Sea(red_at="Solomon Sea").play(allies=orders)
    assert late.seen_by("allies") == missed.seen_by("allies")
    first = sea.play().known().reports[0]
    assert (first.phase, first.look) == (3, "carriers")


@pytest.mark.rule("CS-75")
@pytest.mark.parametrize(
    ("red", "die", "look"),
    [
        (["Toho Maru", "Oite"], 4, "one carrier"),
        (["Toho Maru", "Oite"], 2, "an oiler"),
        (JAPANESE, 3, "cruisers"),
        (JAPANESE, 1, "ships"),
        (["Myoko"], 6, "carriers"),
        (["Oite"], 3, "small ships"),
        (None, 6, "ships"),
    ],
)
def test_a_die_decides_what_a_force_is_taken_for(red, die, look):
    after = Sea(red=red).play(allies=LOOK_THERE, rolls={"identification": [die]})
    assert seen(after) == [(THERE, look)]


@pytest.mark.rule("CS-75")
@pytest.mark.parametrize("lot", [1, 6])
def test_carriers_are_seen_before_an_oiler_and_an_oiler_before_a_destroyer(lot):
    sea = Sea(red=["Oite"])
    sea.put("Tanker", ["Toho Maru"], THERE)
    usual = {"identification": 2, "force found": lot}
    assert seen(sea.play(allies=LOOK_THERE, usual=usual)) == [(THERE, "an oiler")]
    sea.put("Fleet", JAPANESE, THERE)
    assert seen(sea.play(allies=LOOK_THERE, usual=usual)) == [(THERE, "ships")]


def held_by_a_picket():
    """Japan's score is then the same, whatever else is there."""
    sea = Sea(red=["Ushio"])
    sea.state.control = {THERE: "japan"}
    return sea


@pytest.mark.rule("CS-79", "CS-F8")
def test_a_false_report_gives_the_very_same_view_as_a_true_one():
    fleet, oiler, dummy = held_by_a_picket(), held_by_a_picket(), held_by_a_picket()
    fleet.put("Fleet", JAPANESE, THERE)
    oiler.put("Tanker", ["Toho Maru"], THERE)
    dummy.station(dummy.force("japan", "Dummy"), THERE)
    views = {
        sea.play(allies=LOOK_THERE, usual={"identification": 6}).seen_by("allies")
        for sea in (fleet, oiler, dummy)
    }
    (view,) = views
    assert b'"look":"carriers"' in view
    assert Misreported.__name__.encode() not in view


@pytest.mark.rule("CS-80", "CS-F8")
def test_radio_deception_sounds_just_like_carriers_that_have_flown():
    real, false, silent = held_by_a_picket(), held_by_a_picket(), held_by_a_picket()
    for sea in (real, silent):
        sea.put("Fleet", JAPANESE, THERE)
    fix = {"radio fix": 5}
    heard = real.play(japan=force("Fleet", search=["Solomon Sea"]), usual=fix)
    assert seen(heard) == [(THERE, "carrier radio traffic")]
    deceived = false.play(japan={"radio deception": THERE}, usual=fix)
    assert deceived.seen_by("allies") == heard.seen_by("allies")
    assert seen(silent.play(usual=fix)) == []
    assert seen(false.play(japan={"radio deception": THERE}, usual={"radio fix": 3})) == []


@pytest.mark.rule("CS-76")
@pytest.mark.parametrize(("die", "area"), [(2, "Brisbane"), (3, "Coral Sea")])
def test_the_front_drifts_to_a_scoring_area_next_to_it(die, area):
    sea = Sea()
    sea.state.weather = ("Brisbane",)
    after = sea.play(rolls={"front": [die]}, usual={"front's course": 1})
    assert after.known("allies").weather == after.known("japan").weather == (area,)


@pytest.mark.rule("CS-81")
def test_only_ships_that_stay_out_count_for_control_and_lookouts_see_who_denies_it():
    assert Sea().play(allies=force("Blue", then="return to Cairns")).control == {}
    denied = Sea(red=["Oite"], red_at=HERE).play()
    assert (denied.control, seen(denied), seen(denied, "japan")) == ({}, [(HERE, "ships")], [])
    gone = Sea(red=["Oite"], red_at=HERE).play(japan=force("Red", then="return to Rabaul"))
    assert (gone.control, seen(gone)) == ({HERE: "allies"}, [])


def test_a_bombers_search_stands_and_gives_way_to_a_strike_for_one_phase():
    sea = Sea(red=None)
    sea.play(allies=air("Moresby Bomber", search="Coral Sea"))
    assert seen(sea.play(allies=air("Moresby Bomber", target="Solomon Sea"))) == []
    assert seen(sea.play()) == [("Coral Sea", "nothing")]
