"""A submarine engagement, turn by turn."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import Fought
from pbem.games.solomons.rules.ambush import Ambush
from pbem.games.solomons.rules.plans import Plot
from tests.games.solomons.board import DAY, NIGHT, Board, plans

LAST_TURN = 12


class Staged:
    """Kaidai boats and Allied ships heading east, each in the sector given for it."""

    def __init__(self, boats, ships, *, hexes=0, turn=DAY, planes=(), rolls=None, **orders):
        board = Board(turn)
        hunter = board.put("japan", "S", ["Kaidai"] * len(boats), **orders)
        prey = board.put("allies", "A", [name for name, _ in ships])
        board.base("allies", "Hornet", *planes)
        self.ambush = Ambush(
            board.turn(rolls),
            Plot(board.japan, hunter, hunter.hex),
            Plot(board.allies, prey, prey.hex, (prey.hex,) * hexes),
            prey.hex,
        )
        self.action = self.ambush.action
        self.boats, self.ships = self.action.ships("japan"), self.action.ships("allies")
        for piece, at in zip(self.boats + self.ships, boats + [at for _, at in ships], strict=True):
            piece.at, piece.track = Hex(*at), [Hex(*at)]

    def revealed(self):
        for boat in self.boats:
            boat.hidden = False
        return self

    def fight(self, turns=LAST_TURN):
        self.action.round = LAST_TURN + 1 - turns
        self.ambush.fight()
        return self

    def blows(self, deed):
        return [blow for blow in self.action.blows if blow.deed == deed]

    def dice(self, deed):
        return [len(blow.pool.faces) for blow in self.blows(deed)]

    def turns(self, deed):
        return [blow.turn for blow in self.blows(deed)]


def places(pieces):
    return [piece.at for piece in pieces]


@pytest.mark.rule("SO-36")
@pytest.mark.parametrize(
    ("hexes", "unaware", "alarmed"), [(0, 0, 1), (1, 1, 1), (2, 1, 1), (3, 2, 2), (4, 2, 2)]
)
def test_ships_hold_their_speed_and_get_under_way_at_the_alarm(hexes, unaware, alarmed):
    quiet, loud = (Staged([(0, 9)], [("Boise", (0, 0))], hexes=hexes) for _ in range(2))
    assert places(quiet.fight(1).ships) == [(unaware, 0)]
    assert places(loud.revealed().fight(1).ships) == [(alarmed, 0)]


@pytest.mark.parametrize(
    ("ships", "sector"),
    [
        ([("Hornet", (-6, 0)), ("Boise", (4, 0))], (-1, 0)),
        ([("Boise", (-6, 0)), ("Phoenix", (4, 0))], (1, 0)),
    ],
)
def test_a_boat_closes_the_best_target_or_the_nearest_of_equals(ships, sector):
    assert places(Staged([(0, 0)], ships).fight(1).boats) == [sector]


def test_a_boat_without_torpedoes_opens_the_range():
    staged = Staged([(3, 0)], [("Boise", (0, 0))])
    staged.boats[0].torpedoes = 0
    assert staged.fight(1).boats[0].at.distance(Hex(0, 0)) == 4


@pytest.mark.rule("SO-35")
def test_a_hidden_boat_is_in_no_others_way_but_a_known_one_is():
    hidden, known = (Staged([(7, 0), (7, 0)], [("Boise", (0, 0))]) for _ in range(2))
    assert places(hidden.fight(1).boats) == [(6, 0), (6, 0)]
    first, second = places(known.revealed().fight(1).boats)
    assert first == (6, 0) != second


def test_a_known_boat_does_not_get_in_its_own_way():
    assert places(Staged([(1, 0)], [("Boise", (0, 0))]).revealed().fight(1).boats) == [(1, 0)]


def test_only_a_hidden_boat_goes_under_a_destroyer():
    hidden = Staged([(1, 0)], [("Benson", (0, 0))]).fight(1)
    known = Staged([(3, 0)], [("Benson", (0, 0))]).revealed().fight(1)
    assert (places(hidden.boats), places(known.boats + known.ships)) == ([(0, 0)], [(3, 0), (2, 0)])
    assert known.blows("initiative") == known.blows("depth charges") == []


def test_destroyers_turn_on_the_nearest_known_boat_two_to_a_sector():
    staged = Staged([(0, -8), (0, 2)], [("Benson", (0, 0))] * 3).revealed().fight(1)
    assert [sector.distance(Hex(0, 2)) for sector in places(staged.ships)] == [0, 0, 1]


def test_a_destroyer_over_a_boat_stays_there_with_its_consort():
    staged = Staged([(0, 0)], [("Benson", (0, 0))] * 2).revealed().fight(1)
    assert places(staged.ships) == [(0, 0)] * 2


@pytest.mark.rule("SO-38", "SO-B10")
@pytest.mark.parametrize(
    ("consort", "throws", "charges"),
    [
        ("Boise", ["34", "33"], []),
        ("Boise", ["33", "33"], [5]),
        ("Portland", ["34", "33"], [5]),
        ("Portland", ["44", "33"], []),
    ],
)
def test_a_boat_slips_out_from_under_a_destroyer_only_by_winning_the_initiative(
    consort, throws, charges
):
    ships = [(consort, (5, 5)), ("Benson", (0, 0))]
    staged = Staged([(0, 0)], ships, rolls={"initiative": throws}).revealed().fight(1)
    assert staged.dice("depth charges") == charges
    assert [len(blow.roll.faces) for blow in staged.blows("initiative")] == [2, 2]


@pytest.mark.rule("SO-37")
@pytest.mark.parametrize(
    ("ship", "start", "rolls"), [("Benson", 1, 1), ("Benson", 2, 0), ("Boise", 1, 0)]
)
def test_only_a_destroyer_in_its_sector_can_detect_a_boat(ship, start, rolls):
    assert len(Staged([(start, 0)], [(ship, (0, 0))]).fight(1).blows("detect")) == rolls


@pytest.mark.rule("SO-B10")
@pytest.mark.parametrize(("screen", "dice"), [([], 5), ([(0, 1)], 2), ([(0, 2)], 3)])
def test_a_hidden_boat_loses_a_torpedo_die_for_each_destroyer_within_one(screen, dice):
    ships = [("Boise", (0, 0)), *(("Benson", at) for at in screen)]
    assert Staged([(0, 0)], ships).fight(1).dice("torpedoes") == [dice]


@pytest.mark.rule("SO-B10")
@pytest.mark.parametrize(("distance", "dice"), [(3, 2), (4, 3)])
def test_a_known_boat_loses_a_torpedo_die_for_each_destroyer_that_gets_within_one(distance, dice):
    ships = [("Boise", (-1, 0)), ("Benson", (0, distance))]
    assert Staged([(0, 0)], ships).revealed().fight(1).dice("torpedoes") == [dice]


@pytest.mark.rule("SO-B10")
@pytest.mark.parametrize(
    ("turn", "plane", "charges", "dice"),
    [(DAY, "Avenger", [3], 4), (DAY, "Dauntless", [], 5), (NIGHT, "Avenger", [], 5)],
)
def test_aircraft_with_depth_charges_harry_a_known_boat_by_day(turn, plane, charges, dice):
    staged = Staged([(1, 0)], [("Hornet", (0, 0))], turn=turn, planes=[plane]).revealed().fight(1)
    assert (staged.dice("depth charges"), staged.dice("torpedoes")) == (charges, [dice])


def test_aircraft_share_the_boats_and_then_rearm_for_three_turns():
    staged = Staged([(1, 0), (1, 1)], [("Hornet", (0, 0))], planes=["Avenger"] * 2).revealed()
    for boat in staged.boats:
        boat.torpedoes = 5  # Enough to keep it there.
    attacks = [(blow.turn, blow.target) for blow in staged.fight().blows("depth charges")]
    assert attacks == [(turn, boat.number) for turn in (1, 5) for boat in staged.boats]


@pytest.mark.rule("SO-38")
@pytest.mark.parametrize(
    ("start", "orders", "damage", "shots", "leaves"),
    [
        (4, {}, 0, [4, 5, 6], 6),
        (5, {}, 0, [], 4),
        (4, {"battle": {"do": "withdraw", "with": None}}, 0, [4], 4),
        (4, {}, 1, [4], 4),
    ],
)
def test_after_four_turns_a_boat_stays_only_if_unhurt_with_a_shot_to_take(
    start, orders, damage, shots, leaves
):
    ships = [("Boise", (0, 0)), ("Phoenix", (-9, 0))]
    staged = Staged([(start + 2, 0)], ships, **orders)
    staged.boats[0].damage = damage
    staged.fight()
    assert (staged.turns("torpedoes"), staged.turns("leave")) == (shots, [leaves])


def test_an_engagement_ends_when_the_last_ship_sinks():
    staged = Staged([(1, 0)], [("Boise", (0, 0))], rolls={"torpedoes": 6}).fight()
    assert (staged.turns("torpedoes"), staged.blows("leave")) == ([1], [])


def crossing(boats=("Kaidai",), ships=("Boise",), heading=0, **orders):
    board = Board()
    board.put("allies", "A", ships, heading=heading)
    board.put("japan", "S", boats, **orders)
    return board


@pytest.mark.rule("SO-35")
@pytest.mark.parametrize(
    ("heading", "face", "cells", "sectors"),
    [
        (0, 11, {"Kaidai 1": [2, 1], "Kaidai 2": [2, 2]}, [(2, 0), (3, 0)]),
        (0, 11, {"Kaidai 1": [2, 2], "Kaidai 2": [3, 2]}, [(2, 0), (2, -1)]),
        (0, 11, {"Kaidai 1": [2, 2], "Kaidai 2": [2, 4]}, [(2, 0), (3, 0)]),
        (0, 11, {"Kaidai 1": [1, 2], "Kaidai 2": [2, 2]}, [(2, 0), (3, -1)]),
        (0, 11, {"Kaidai 2": [2, 4]}, [(2, 0), (2, 0)]),
        (0, 11, {"Kaidai 1": [2, 4]}, [(2, 0), (2, 0)]),
        (3, 1, {"Kaidai 1": [2, 2], "Kaidai 2": [2, 1]}, [(-3, 0), (-2, 0)]),
    ],
)
def test_boats_keep_their_formation_about_the_first_facing_the_enemy(heading, face, cells, sectors):
    board = crossing(["Kaidai"] * 2, heading=heading, formation=cells)
    after = board.play(rolls={"submarine contact": 6, "station": face})
    assert [unit.track[0] for unit in after.fight("japan").units[1:]] == sectors


@pytest.mark.rule("SO-34")
@pytest.mark.parametrize(
    ("attack", "face", "lines"),
    [
        ("cruiser force", 5, ["S crosses enemy Contact A at 1518 and gets into position."]),
        ("cruiser force", 4, ["S crosses enemy Contact A at 1518 and cannot get into position."]),
        ("carrier force", 5, []),
    ],
)
def test_a_boat_rolls_only_against_a_force_that_its_attack_list_names(attack, face, lines):
    after = crossing(attack=[{"do": attack}]).play(rolls={"submarine contact": face})
    assert after.lines("japan") == lines


@pytest.mark.parametrize(
    ("step", "face", "left"),
    [("intercept Contact A", 5, 0), ("intercept Contact A", 4, 1), ("intercept Contact B", 5, 1)],
)
def test_an_engagement_with_its_quarry_finishes_a_boats_interception(step, face, left):
    board = crossing()
    board.put("allies", "B", ["Quincy"], "2518")
    board.play(japan=plans(S=[step]), rolls={"submarine contact": face})
    assert len(board.steps("S")) == left


@pytest.mark.rule("SO-F3")
def test_the_victim_sees_the_engagement_only_from_the_alarm():
    ships = [("Hornet", (0, 0)), ("Boise", (-1, 0))]
    staged = Staged([(8, 0)], ships, hexes=2, planes=["Avenger"]).fight()
    (ours,), (theirs,) = map(staged.action.turn.journal.heard_by, ("japan", "allies"))
    assert [(blow.deed, blow.turn) for blow in ours.blows[:2]] == [("station", 1), ("torpedoes", 3)]
    assert [(blow.deed, blow.turn) for blow in theirs.blows[:2]] == [
        ("torpedoes", 1),
        ("depth charges", 2),
    ]
    assert [unit.track for unit in theirs.units] == [((0, 0),), ((-1, 0),), ((0, 0),), ((2, 0),)]


@pytest.mark.rule("SO-F3", "SO-F7")
def test_an_engagement_that_goes_unnoticed_does_not_stop_play():
    board = crossing(torpedo_range=0)
    after = board.play(
        3, allies=plans(A=["sail to 3018 at 28"]), rolls={"submarine contact": 6, "station": 2}
    )
    assert (len(after.events(Fought, "japan")), after.reason()) == (1, "you asked to stop here")


@pytest.mark.rule("SO-35")
def test_a_boat_starts_two_or_three_from_the_nearest_ship_of_a_formation():
    ranges = set()
    for face in range(1, 13):
        board = crossing(ships=["Boise", "Benson"])
        *ships, boat = (
            board.play(rolls={"submarine contact": 6, "station": face}).fight("japan").units
        )
        ranges.add(min(boat.track[0].distance(ship.track[0]) for ship in ships))
    assert ranges == {2, 3}


@pytest.mark.rule("SO-40")
@pytest.mark.parametrize(("spent", "rolls"), [(2, 1), (3, 0)])
def test_a_boat_without_torpedoes_makes_no_contact_roll(spent, rolls):
    board = crossing()
    board.ship("Kaidai 1").torpedo_attacks = spent
    assert len(board.play().rolled("submarine contact")) == rolls
