"""Surface battles on the tactical board."""

from types import SimpleNamespace

import pytest

from pbem.games.solomons.model.events import Modifier
from pbem.games.solomons.rules.battle import rearming_counters
from tests.games.solomons.board import DAY, NIGHT, OPEN_SEA, Board, plans


def meeting(allied, japanese, turn=DAY, **orders):
    board = Board(turn)
    board.put("allies", "A", allied, **orders)
    board.put("japan", "J", japanese, heading=3, **orders)
    return board


def hold(distance):
    return {"do": "hold range", "with": distance}


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(("turn", "apart"), [(DAY, 6), (NIGHT, 3)])
def test_formations_start_apart_and_face_their_courses(turn, apart):
    board = meeting(["Quincy"], ["Aoba", "Kako"], turn, formation={"Kako": [2, 1]})
    quincy, aoba, kako = (unit.track[0] for unit in board.play().fight().units)
    assert (quincy.distance(aoba), quincy.distance(kako)) == (apart, apart - 1)


@pytest.mark.rule("SO-B1")
def test_a_flagship_adds_to_initiative_and_the_loser_moves_first():
    after = meeting(["Colorado"], ["Nagato"]).play(
        rolls={"initiative": ["33", "33"], "slow": ["2", "2"]}
    )
    assert [blow.roll.total for blow in after.blows("initiative")[:2]] == [6, 7]
    names = [unit.name for unit in after.fight().units]
    assert [(names[b.by], b.result) for b in after.blows("slow")[:2]] == [
        ("Colorado", "success"),
        ("Nagato", ""),
    ]


@pytest.mark.rule("SO-B2")
@pytest.mark.parametrize(("throw", "damage"), [("64", 0), ("644", 1), ("6664", 1), ("6666", 3)])
def test_armor_and_vital_armor(throw, damage):
    after = meeting(["Boise"], ["Aoba"]).play(rolls={"guns": [throw]})
    assert after.fight().units[1].damage == damage


@pytest.mark.rule("SO-B2")
def test_fire_is_simultaneous():
    board = meeting(["Boise"], ["Aoba"])
    board.play(rolls={"guns": 6})
    assert [loss.name for loss in board.state.sunk] == ["Boise", "Aoba"]


@pytest.mark.rule("SO-B3")
@pytest.mark.parametrize(
    ("target", "shooter", "damage"),
    [("Arkansas", "Tenryu", 2), ("Arkansas", "Aoba", 3), ("Colorado", "Aoba", 2)],
)
def test_torpedoes_long_lance_and_torpedo_defense(target, shooter, damage):
    board = meeting([target], [shooter], break_off=100)
    board.play(rolls={"torpedoes": ["6"]})
    assert board.ship(target).damage == damage


@pytest.mark.rule("SO-B4")
@pytest.mark.parametrize(("ship", "scores_from"), [("Benson", 5), ("Fletcher", 4)])
def test_a_crippled_ship_shoots_worse_unless_stalwart(ship, scores_from):
    board = meeting([ship], ["Aoba"], battle=hold(1), torpedo_range=1)
    board.force("A").ships[0].damage = 1
    after = board.play()
    assert after.blows("guns", f"{ship} 1")[0].pool.scores_from == scores_from
    assert after.blows("guns", "Aoba")[0].pool.needed == 1
    assert len(after.blows("torpedoes", f"{ship} 1")[0].pool.faces) == 1


@pytest.mark.rule("SO-B6")
def test_darkness_spares_only_radar_and_night_fighters_reroll_once():
    after = meeting(["Helena", "Boise"], ["Aoba"], NIGHT).play()
    assert [after.blows("guns", ship)[0].pool.scores_from for ship in ("Helena", "Boise")] == [4, 5]
    assert [b.turn for b in after.blows("guns", "Aoba") if Modifier.REROLL in b.modifiers] == [4]


@pytest.mark.parametrize(
    ("target", "damage", "turn", "fires"),
    [
        ("Aoba", 0, DAY, True),
        ("Aoba", 1, DAY, False),
        ("Fubuki", 0, DAY, False),
        ("Aoba", 0, NIGHT, False),
    ],
)
def test_extended_range(target, damage, turn, fires):
    board = meeting(["Indiana"], [target], turn, battle=hold(4))
    board.ship("Indiana").damage = damage
    assert any(blow.amount == 4 for blow in board.play().blows("guns", "Indiana")) is fires


@pytest.mark.rule("SO-39")
def test_the_fourth_gun_action_is_at_minus_one():
    board = meeting(["Boise"], ["Aoba"], battle=hold(3))
    faces = [board.play().blows("guns", "Boise")[0].pool.scores_from for _ in range(2)]
    board.state.turn += 2
    faces += [board.play().blows("guns", "Boise")[0].pool.scores_from for _ in range(2)]
    assert faces == [4, 4, 4, 5]


@pytest.mark.rule("SO-40")
def test_torpedo_attacks_last_for_the_whole_sortie():
    board = meeting(["Boise"], ["Aoba", "Fubuki"], battle=hold(1))
    after = board.play()
    assert [len(after.blows("torpedoes", ship)) for ship in ("Aoba", "Fubuki")] == [2, 1]
    assert board.play().blows("torpedoes") == []


@pytest.mark.rule("SO-31", "SO-T8")
def test_a_carrier_squadron_that_attacks_sits_out_three_turns():
    board = meeting(["Hornet", "Boise"], ["Aoba"], attack=[])
    board.base("allies", "Hornet", "Dauntless")
    assert [blow.turn for blow in board.play().blows("bombs")] == [1, 5, 9]


@pytest.mark.rule("SO-32", "SO-T8")
@pytest.mark.parametrize(
    ("attacked", "flown", "counters"), [(True, 9, 3), (True, 10, 4), (False, 9, 0)]
)
def test_a_long_flight_takes_another_counter(attacked, flown, counters):
    board = Board()
    squadron = SimpleNamespace(deck=board.theatre.catalogue["allies"]["Hornet"])
    assert (
        rearming_counters(board.rules.scenario.air, squadron, attacked=attacked, flown=flown)
        == counters
    )


@pytest.mark.rule("SO-B7", "SO-B8")
def test_a_force_that_breaks_off_falls_back_a_hex_and_keeps_its_plan():
    board = Board()
    board.put("allies", "A", ["Boise"], "1418", break_off=30)
    board.put("japan", "J", ["Aoba"], heading=3)
    after = board.play(
        allies=plans(A=[f"sail to {OPEN_SEA}", "wait 3"]), rolls={"guns": ["1", "66"]}
    )
    assert (after.fight().withdrew, board.where("A"), board.where("J")) == (
        ("allies",),
        "1418",
        OPEN_SEA,
    )
    assert board.force("A").step.to == OPEN_SEA


def test_target_priority_is_obeyed():
    def first_target(**orders):
        after = meeting(
            ["Boise"], ["Aoba", "Fubuki"], formation={"Aoba": [2, 2], "Fubuki 1": [2, 2]}, **orders
        ).play()
        return after.fight().units[after.blows("guns", "Boise")[0].target].name

    assert (first_target(), first_target(targets=["destroyers"])) == ("Aoba", "Fubuki")
