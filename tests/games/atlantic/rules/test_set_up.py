"""The order of battle, the map and the scenario files."""

from importlib.resources import files

import pytest
from msgspec.structs import replace

from pbem import Refusal, catalog
from pbem.games.atlantic.model.events import Evacuated, InitiativeWon
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules.setup import set_up
from tests.games.atlantic.board import Board

TEXT = (files("pbem.scenario_files") / "atlantic.yaml").read_text("utf-8")


def edited(tmp_path, old, new):
    assert old in TEXT
    (tmp_path / "mine.yaml").write_text(TEXT.replace(old, new, 1), "utf-8")
    return catalog.load_scenario(tmp_path / "mine.yaml")


def starred(board, navy):
    return " ".join(s + "*" * (s in board.theatre.starred) for s in navy.yards.transfer_pool)


def bases(power, turn, *at_war):
    board = Board(turn).at_war(*at_war)
    return set(board.theatre.bases(Power(power), board.state.situation))


def test_the_two_scenarios_differ_only_in_their_sides():
    four = (files("pbem.scenario_files") / "atlantic-four.yaml").read_text("utf-8")
    assert four[four.index("# From here on") :] == TEXT[TEXT.index("# From here on") :]


@pytest.mark.rule("AT-1")
def test_germany_and_italy_face_the_commonwealth_and_the_usa():
    assert Board().view("axis").known.powers == ("germany", "italy")
    assert Board().view("allies").known.powers == ("commonwealth", "usa")


@pytest.mark.rule("AT-4", "AT-5", "AT-60", "AT-62", "AT-65")
@pytest.mark.parametrize(
    ("before", "batch", "stays"),
    [
        ("Blenheim", "class: cruiser, years: [1940], nation: Canada", True),
        ("Blenheim", "class: cruiser, years: [1940], nation: Australia", False),
        ("Blenheim", "class: fighter, years: [1939], nation: USA", False),
        ("Blenheim", "class: cruiser, years: [1939]", False),
        ("Warhawk", "class: light carrier, years: [1939]", False),
    ],
)
def test_pools_are_stripped_of_what_may_not_be_built(tmp_path, before, batch, stays):
    line = f"      - {{name: {before},"
    rules = edited(tmp_path, line, f"      - {{name: Extra, {batch}}}\n{line}")
    assert ("Extra 1" in rules.theatre.roster) is stays


@pytest.mark.rule("AT-60")
def test_a_unit_joins_its_pool_in_its_year():
    assert ["U-boat 9" in Board(turn).germany.yards.pool for turn in (2, 3)] == [False, True]


@pytest.mark.rule("AT-61", "AT-70", "AT-71", "AT-73")
def test_the_axis_set_up():
    board = Board()
    assert [unit.place for unit in board.italy.units] == ["La Spezia"] * 3
    assert board.italy.yards.hulls == ["Marconi 4"]
    assert [(u.name, u.place) for u in board.germany.units] == [
        (f"U-boat {n}", "Kiel") for n in "12"
    ]
    planes = map(board.theatre.rating, board.germany.yards.reserve)
    assert [(p.kind, p.cost) for p in planes] == [("fighter", (2,)), ("naval bomber", (3,))]
    assert starred(board, board.germany) == (
        "Graf Zeppelin* Gneisenau Scharnhorst Tirpitz* Admiral Blucher Admiral Hipper Deutschland "
        "Graf Spee Prinz Eugen*"
    )


@pytest.mark.rule("AT-63", "AT-64", "AT-66", "AT-67", "AT-69")
def test_the_allied_set_up():
    board = Board()
    assert (board.cw.convoys.total, board.usa.convoys.total, board.usa.units) == (70, 7, [])
    assert " ".join(sorted(unit.name for unit in board.cw.units)) == (
        "Argus Birmingham Devonshire Fiji Hawkins Sussex York"
    )
    planes = map(board.theatre.rating, board.cw.yards.reserve)
    assert [(p.kind, p.cost) for p in planes] == [("naval bomber", (2,)), ("fighter", (2,))]
    assert starred(board, board.usa) == (
        "Langley* Ranger Arkansas New York Texas Wyoming* Augusta Quincy Tuscaloosa "
        "Vincennes Wichita"
    )
    assert starred(board, board.cw) == (
        "Eagle Formidable* Hermes Victorious* Hood Iron Duke* King George V* Resolution Revenge "
        "Valiant Cornwall Edinburgh Exeter Frobisher Kenya* Liverpool London Mauritius* Sheffield "
        "Suffolk Troopship"
    )


@pytest.mark.rule("AT-68", "AT-72")
def test_what_starts_on_the_spiral_arrives_on_time():
    boards = [Board(turn) for turn in range(1, 7)]
    assert [each.cw.convoys.total for each in boards] == [70, 74, 74, 74, 82, 86]
    assert [starred(b, b.cw).endswith("Anson* Howe*") for b in boards[2:4]] == [False, True]
    assert [len(each.germany.yards.hulls) for each in boards[:2]] == [0, 2]
    assert [starred(b, b.germany).endswith("Bismarck") for b in boards[3:5]] == [False, True]


@pytest.mark.rule("AT-69", "AT-75")
def test_british_ships_are_set_up_in_any_british_port():
    def start_at(port):
        return {"forces": {"Western Escorts": {"start at": port}}}

    assert Board().play(allies=start_at("Cape Town")).unit("Fiji").place == "Cape Town"
    assert "cannot be set up at Norfolk" in Board().problems("allies", start_at("Norfolk"))
    assert "start at" in Board(2).problems("allies", start_at("Halifax"))


@pytest.mark.rule("AT-59", "AT-79")
def test_the_axis_starts_with_one_on_the_initiative_and_wins_ties():
    board = Board().play({"initiative": [6, 5]})
    assert board.events(InitiativeWon)[0].winner == "axis"
    assert board.state.marker == 0
    assert Board().play({"initiative": [7, 5]}).state.marker == -2


@pytest.mark.rule("AT-8")
def test_the_mediterranean_is_out_of_play_and_the_baltic_closed_to_the_allies():
    def patrol(area):
        return Board().problems("allies", {"forces": {"Western Escorts": {"patrol": area}}})

    assert "no sea area" in patrol("Mediterranean")
    assert [area for area in Board().theatre.areas if patrol(area)] == ["Baltic"]


@pytest.mark.rule("AT-9", "AT-10", "AT-11")
def test_allied_territory():
    assert {"Liverpool", "Halifax", "Gibraltar", "Lagos", "Trinidad"} < bases("commonwealth", 1)
    assert bases("usa", 8) == {"New York", "Norfolk"}
    assert bases("usa", 9) - bases("usa", 8) == {"Reykjavik", "Greenland"}
    assert not bases("commonwealth", 9) & bases("usa", 9)
    assert bases("usa", 9, "usa") == bases("commonwealth", 9) | bases("usa", 9)


@pytest.mark.rule("AT-12", "AT-13", "AT-14")
def test_axis_territory():
    home, west = {"Kiel", "Copenhagen"}, {"Brest", "Bordeaux", "Rotterdam", "Antwerp"}
    held = [bases("germany", turn) for turn in (1, 2, 5, 6, 28, 29)]
    assert held == [{"Kiel"}, home, home, home | west, home | west, home]
    assert (bases("italy", 6), bases("italy", 6, "italy")) == (set(), home | west)


@pytest.mark.rule("AT-13")
def test_boats_in_france_fall_back_to_kiel_spent():
    board = Board(28)
    board.place("Brest", "U-boat 1")
    assert board.play().events(Evacuated)[0].units == ("U-boat 1",)
    assert (board.unit("U-boat 1").place, board.unit("U-boat 1").spent) == ("Kiel", True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("next to: [North Sea]", "next to: [North Sae]", "Did you mean North Sea"),
        ("[Gulf of Guinea, South Atlantic]", "[Gulf of Guinea]", "does not list it in turn"),
        ("hulls: [Marconi 4]", "hulls: [Marconi 1]", "more than one place in the set-up"),
        ("chart: [-92, 26,", "chart: [26, -92,", "west, east, south and north"),
        ("name: Betasom", "name: Wolf Pack", "more than one force"),
        ("[1, 2, 2, 2, 1, 0, 0]", "[1, 2]", "a figure for each of the calendar's 7 years"),
        ("usa: allies", "usa: axis", "one power, or two partners"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(tmp_path, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        edited(tmp_path, old, new)


def test_oil_and_gas_cannot_both_be_chosen():
    with pytest.raises(Refusal, match="choose one of them"):
        catalog.load_scenario("atlantic", {"oil": "on", "gas": "on"})


def test_the_first_orders_put_the_escorts_with_the_convoys():
    board = Board(bare=False)
    forces = [force for navy in board.state.of() for force in navy.orders.forces.values()]
    assert [(force.patrol, force.box, force.hunt) for force in forces] == [
        ("Faeroes Gap", 0, "always"),
        ("Bay of Biscay", 0, "always"),
        (None, None, "convoys"),
        (None, None, "convoys"),
    ]


def test_a_scenario_can_start_a_lone_boat_on_patrol_in_its_highest_box(tmp_path):
    rules = edited(tmp_path, "[U-boat 1, U-boat 2]}", "[U-boat 1], patrol: Faeroes Gap}")
    pack = set_up(rules.theatre).navies[Power.GERMANY].orders.forces["Wolf Pack"]
    assert (pack.patrol, pack.box) == ("Faeroes Gap", None)


def test_the_first_orders_lend_all_that_the_usa_may_and_choose_the_better_carrier_plane():
    policies = [navy.orders.policy for navy in Board(bare=False).state.of()]
    assert [(each.lend, each.lend_resources, each.declare) for each in policies] == [
        (0, 0, {}),
        (2, 5, {"germany": 16}),
        (0, 0, {}),
        (0, 0, {"commonwealth": 6}),
    ]
    assert {each.carrier_planes for each in policies} == {"carrier plane"}


@pytest.mark.rule("AT-60")
def test_the_first_pool_holds_the_units_of_1939_that_are_nowhere_else():
    assert Board().germany.yards.pool == [
        *(f"U-boat {number}" for number in (5, 6, 7, 8)),
        *(f"{plane} 1939" for plane in ("Heinkel", "Condor", "Junkers")),
    ]


def test_a_game_that_starts_in_november_has_none_of_the_next_years_units():
    board = Board()
    board.with_tables(calendar=replace(board.rules.scenario.calendar, first_season=6))
    assert "U-boat 9" not in set_up(board.theatre).navies[Power.GERMANY].yards.pool
