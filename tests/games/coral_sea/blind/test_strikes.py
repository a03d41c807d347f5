"""Strikes in the blind game, and what `check` says of them."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    Result,
    Shot,
    StrikeLaunched,
    Weapon,
)
from pbem.games.coral_sea.model.tables import Look
from tests.games.coral_sea.blind.sea import HERE, JAPANESE, THERE, US, Sea
from tests.games.coral_sea.board import air, force

BLUE_STRIKES, RED_STRIKES = force("Blue", target=THERE), force("Red", target=HERE)


def strikers(after):
    return [each.attacker for each in after.events(ActionBegan)]


@pytest.mark.rule("CS-72", "CS-F8")
def test_a_strike_falls_before_its_target_can_sail_and_does_not_say_whence():
    after = Sea().play(allies=BLUE_STRIKES, japan=force("Red", sail=["Solomon Sea"]))
    assert after.actions() == [(ActionKind.CARRIER_STRIKE, THERE)]
    assert after.events(Shot, "japan")
    assert [word for word in (*US, "Blue") if word.encode() in after.seen_by("japan")] == []


@pytest.mark.rule("CS-73", "CS-68")
@pytest.mark.parametrize(("areas", "flying"), [(0, 6), (3, 5), (4, 4)])
def test_each_three_areas_searched_take_an_air_unit_from_the_strike(areas, flying):
    search = [THERE, "Coral Sea", "Brisbane", HERE][:areas]
    after = Sea().play(allies=force("Blue", target=THERE, search=search), japan=RED_STRIKES)
    ours, theirs = sorted(after.events(StrikeLaunched), key=lambda each: each.side)
    assert (ours.bombers + ours.escorts, theirs.fighters) == (flying, 3)


@pytest.mark.rule("CS-77")
@pytest.mark.parametrize(("orders", "bonus"), [(RED_STRIKES, 1), (None, 0)])
def test_a_force_that_is_rearming_is_easier_to_bomb(orders, bonus):
    sea = Sea()
    sea.report("allies", THERE)
    after = sea.play(allies=BLUE_STRIKES, japan=orders or {})
    assert {each.roll.modifier for each in after.events(Shot) if each.side == "allies"} == {bonus}


@pytest.mark.rule("CS-77", "CS-76")
@pytest.mark.parametrize(
    ("report", "weather", "needed"),
    [
        (None, (), 4),
        ({"by_scouts": False}, (), 3),
        ({"by_scouts": False}, (THERE,), 5),
        ({"phase": 1}, (), 4),
        ({"look": Look.RADIO}, (), 4),
    ],
)
def test_a_fresh_sighting_helps_a_strike_to_find_and_weather_hinders(report, weather, needed):
    def finds(die):
        sea = Sea()
        sea.state.weather = weather
        if report is not None:
            sea.report("allies", THERE, **report)
        forecast = " ".join(each.text for each in sea.check("allies", BLUE_STRIKES).forecast)
        assert f"has {7 - needed} in 6 to find" in forecast
        return bool(sea.play(allies=BLUE_STRIKES, rolls={"finding": [die]}).actions())

    assert (finds(needed - 1), finds(needed)) == (False, True)


@pytest.mark.rule("CS-77")
def test_scouts_lead_a_strike_to_its_target_even_under_the_front():
    sea = Sea()
    sea.state.weather = (THERE,)
    sea.report("allies", THERE)
    assert sea.play(allies=BLUE_STRIKES, rolls={"finding": [1]}).actions()


@pytest.mark.rule("CS-78")
@pytest.mark.parametrize(
    ("ours", "theirs", "first"),
    [(8, 9, "allies"), (9, 8, "japan"), (17, None, "allies"), (8, 8, "japan")],
)
def test_whoever_found_the_other_first_strikes_first(ours, theirs, first):
    sea = Sea()
    sea.report("allies", THERE, ours)
    if theirs:
        sea.report("japan", HERE, theirs)
    assert strikers(sea.play(allies=BLUE_STRIKES, japan=RED_STRIKES))[0] == first


@pytest.mark.rule("CS-78")
def test_a_carrier_that_is_hit_first_launches_nothing():
    sea = Sea(red=["Zuikaku"])
    sea.report("allies", THERE)
    after = sea.play(allies=BLUE_STRIKES, japan=RED_STRIKES, rolls={"bomb run": [12]})
    assert strikers(after) == ["allies"]
    assert Result.HIT_FIRST in after.results("Red", "japan")


@pytest.mark.rule("CS-79", "CS-F8")
def test_a_dummy_an_empty_sea_and_a_fleet_that_was_missed_are_all_alike():
    dummy, missed = (
        Sea(red=["Ushio"], red_at="Solomon Sea"),
        Sea(red=["Ushio"], red_at="Solomon Sea"),
    )
    empty = Sea(red=["Ushio"], red_at="Solomon Sea")
    dummy.station(dummy.force("japan", "Dummy"), THERE)
    missed.put("Fleet", JAPANESE, THERE)
    drawn = dummy.play(allies=BLUE_STRIKES)
    assert Result.DREW_A_STRIKE in drawn.results("Dummy", "japan")
    home = force("Fleet", then="return to Rabaul")
    assert (
        drawn.seen_by("allies")
        == empty.play(allies=BLUE_STRIKES).seen_by("allies")
        == missed.play(allies=BLUE_STRIKES, japan=home, usual={"finding": 1}).seen_by("allies")
    )


@pytest.mark.rule("CS-77")
def test_bombers_strike_through_the_fighters_and_submarines_attack_where_they_lie():
    sea = Sea(red=["Shoho"], red_at="Coral Sea")
    sea.station(sea.force("allies", "S-42"), "Coral Sea")
    orders = air("Moresby Bomber", target="Coral Sea") | force("S-42", target="Coral Sea")
    after = sea.play(allies=orders, rolls={"dogfight": [1]})
    assert [kind for kind, _ in after.actions()] == [ActionKind.AIR_ATTACK, ActionKind.ATTACK]
    assert {shot.weapon for shot in after.events(Shot)} == {Weapon.TORPEDO}


ALL_FOUR = [HERE, THERE, "Coral Sea", "Brisbane"]


@pytest.mark.parametrize(
    ("blue", "orders", "words"),
    [
        (US, force("Blue", target="Solomon Sea"), "strikes before it sails, so it cannot reach"),
        (["Sims"], force("Blue", target=THERE), "has no aircraft, so it cannot reach"),
        (US, force("Chicago", sail=["Brisbane"], target="Brisbane"), "is in port"),
        (US, force("Dummy", target=THERE), "has no ships"),
        (["Sims"], force("Blue", search=[THERE]), "no aircraft to search with"),
        (["Sims"], force("TF 17", search=[THERE]), "stays in port"),
        (US, force("Blue", search=[THERE], then="return to Cairns"), "returns to port before"),
        (US, force("Blue", sail=["Brisbane"], search=[THERE]), "searches from Brisbane"),
        (["Yorktown"], force("Blue", target=THERE, search=ALL_FOUR), "to spare for 3 areas"),
        (US, air("Moresby Bomber", search=THERE), "has a range of 7 hexes"),
    ],
)
def test_a_faulty_order_is_refused_with_a_remedy_that_works(blue, orders, words):
    sea = Sea(blue)
    sea.air("Yorktown Air 1").steps = 0
    judged = sea.check("allies", orders)
    (problem,) = judged.problems
    assert words in problem.text
    part, unit, order = problem.fix.path
    judged.orders[part][unit][order] = problem.fix.value
    assert sea.check("allies", judged.orders).problems == ()


def test_deception_from_the_fleets_own_area_gets_a_warning():
    def warnings(area):
        forecast = Sea().check("allies", {"radio deception": area}).forecast
        return [each.fix.label for each in forecast if each.warning]

    assert (warnings(HERE), warnings(THERE)) == (["Cancel the deception"], [])


@pytest.mark.rule("CS-79")
@pytest.mark.parametrize(("costs", "steps"), [(2, 10), (0, 12)])
def test_a_strike_that_finds_nothing_loses_steps_and_the_enemy_hears_nothing(costs, steps):
    sea = Sea(red=None)
    sea.vary("combat", steps_lost_by_a_wasted_strike=costs)
    after = sea.play(allies=BLUE_STRIKES)
    assert sum(unit.steps for unit in sea.force("allies", "Blue").air) == steps
    assert len(after.rules.brief(after.views["allies"]).losses) == bool(costs)
    assert after.seen_by("japan") == Sea(red=None).play().seen_by("japan")


def test_a_game_that_ends_in_the_morning_does_not_repeat_the_last_days_reports():
    sea = Sea()
    sea.report("allies", THERE)
    for carrier in JAPANESE[:2]:
        sea.ship(carrier).steps = 1
    after = sea.play(allies=force("Blue", target=THERE, fighters=0), usual={"bomb run": 12})
    assert (after.known().over, after.known().reports) == (True, ())
