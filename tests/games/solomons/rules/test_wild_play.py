"""Random orders for full fleets at close quarters, where the random player seldom gets."""

from collections import Counter
from random import Random

from pbem.conformance.play import MASTHEAD
from pbem.engine.orders.fields import standing
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Fought
from pbem.games.solomons.rules.bases import can_operate
from pbem.local.simulation import dice_for
from pbem.referee.exchange import Position, Submission, play
from pbem.referee.judging import salvage
from pbem.referee.random_player import sample
from pbem.report.rendering import text_report
from tests.games.solomons.board import Board

PLACES = ("Rabaul", "1204", "1404", "Bougainville", "Choiseul")


def melee(rng):
    board = Board(**{"turn limit": 40})
    board.hold("allies", "Choiseul", troops=9)
    for side, command in board.state.commands.items():
        command.points = rng.choice((60, 900))
        cards = board.theatre.catalogue[side]
        pool = [n for n, c in cards.items() if not c.flies and c.kind is not Kind.SUBMARINE]
        pool += ["Transport"] * 15
        rng.shuffle(pool)
        for number in range(4):
            board.put(
                side, f"{side} {number}", pool[number * 4 : number * 4 + 4], rng.choice(PLACES)
            )
        boats = [name for name, card in cards.items() if card.kind is Kind.SUBMARINE]
        board.put(side, f"{side} boats", rng.choices(boats, k=2), rng.choice(PLACES))
        for ship in command.ships:
            deck = board.theatre.card(ship)
            ship.troops = deck.troop_room
            if planes := [n for n, card in cards.items() if card.flies and can_operate(deck, card)]:
                board.base(side, ship.name, *rng.choices(planes, k=deck.squadrons))
    board.base("japan", "Rabaul", "Zero", "Betty", "Kate", "Mavis", "Rufe")
    return board


def wild_orders(rules, view, rng):
    orders = sample(rules.form(view), rng)
    for name, force in orders["forces"].items():
        if force and view.known.own.force(name) and rng.random() < 0.7:
            del force["ships"]
            force["plan"] = [f"sail to {rng.choice(PLACES)}", "unload", *force["plan"]]
            force["attack"] += [rng.choice(("Rabaul", "any force"))]
    return salvage(rules, view, orders).orders


def run(seeds):
    kinds = Counter()
    for seed in seeds:
        rng = Random(seed)
        board = melee(rng)
        rules, sides = board.rules, board.state.commands
        position = Position(0, board.state, {side: board.view(side) for side in sides})
        while position.exchange < 8 and not position.outcome:
            sent = {s: Submission(wild_orders(rules, v, rng)) for s, v in position.views.items()}
            position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
            assert set(Counter(rules.census(position.state)).values()) == {1}
            for view in position.views.values():
                assert view.dropped == ()
                assert not rules.check(view, standing(rules.form(view)))
                assert "THE SOLOMONS" in text_report(rules, view, MASTHEAD)
                kinds.update(event.kind for event in view.events if isinstance(event, Fought))
    return kinds


def test_every_kind_of_action_keeps_the_invariants_and_leaves_a_legal_form():
    assert set(run(range(5))) == set(ActionKind)
