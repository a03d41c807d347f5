"""Seeded games, played from views alone, with everything checked at every step."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from pbem.computer.trial import legal
from pbem.engine.briefing import Masthead
from pbem.engine.canonical import canonical, plain
from pbem.engine.orders.fields import standing
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.view import Power, Ruling
from pbem.local.simulation import Player, computer, dice_for, play_out, submissions
from pbem.referee.exchange import Position, Submission, play
from pbem.referee.judging import salvage
from pbem.referee.order_file import read_sheet
from pbem.referee.random_player import random_orders
from pbem.report.rendering import html_report, order_form, text_report

MASTHEAD = Masthead("conformance", (), "0" * 64, None, None)

_MOST_EXCHANGES = 1000


def require(condition: object, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def mixed_players(rules: AnyRules, seed: int) -> dict[str, Player]:
    """Successive seeds give every mix of random and computer players."""
    sides = enumerate(rules.scenario.side_ids)
    return {side: computer if seed >> index & 1 else random_orders for index, side in sides}


def through_storage(rules: AnyRules, position: Position) -> Position:
    views = {side: rules.read_view(canonical(view)) for side, view in position.views.items()}
    return Position(position.exchange, rules.read_state(canonical(position.state)), views)


def check_play(rules: AnyRules, seeds: Iterable[int]) -> None:
    """Games end; forms, advice and reports work; units are conserved; storage changes nothing."""
    for seed in seeds:
        players = mixed_players(rules, seed)
        units: Counter[str] = Counter()
        stored: Position | None = None
        earlier: list[tuple[AnyView, bytes]] = []
        for position in play_out(rules, players, seed):
            where = f"seed {seed}, exchange {position.exchange}"
            require(position.exchange < _MOST_EXCHANGES, f"{where}: the game does not end")
            before, units = units, Counter(rules.census(position.state))
            require(set(units.values()) <= {1}, f"{where}: a unit is in two places")
            require(not before - units, f"{where}: {', '.join(before - units)} vanished")
            owners = {side for side, _ in rules.losses(position.state)}
            require(owners <= position.views.keys(), f"{where}: a loss is no side's")
            if stored:
                sent = submissions(rules, stored, players, seed)
                again = play(rules, stored, sent, dice_for(seed, position.exchange))
                require(_whole(again) == _whole(position), f"{where}: storage changed the result")
            stored = through_storage(rules, position)
            unchanged = all(canonical(view) == text for view, text in earlier)
            require(unchanged, f"{where}: playing on changed an earlier view")
            earlier = [(view, canonical(view)) for view in position.views.values()]
            for side, view in stored.views.items():
                _check_view(rules, view, Random(seed), f"{where}, {side}")


def _check_view(rules: AnyRules, view: AnyView, rng: Random, where: str) -> None:
    require(not view.dropped, f"{where}: a player's order was dropped: {view.dropped}")
    require(rules.turns(view) >= 0, f"{where}: fewer turns than none")
    require(rules.score(view) == rules.briefing_for(view).score, f"{where}: two scores differ")
    text_report(rules, view, MASTHEAD)
    html_report(rules, view, MASTHEAD)
    if view.outcome:
        return
    # A ruling can close an exchange unplayed, which gives a view with no orders and no events.
    voided = (Ruling(Power.VOIDING, "A test."),)
    html_report(rules, replace(view, events=(), orders=None, rulings=voided), MASTHEAD)
    advice = legal(rules, view, rules.advise(view, rng))
    for orders in (standing(rules.form(view)), advice, random_orders(rules, view, rng)):
        sheet = read_sheet(rules, view, "game", order_form(rules, view, "game", orders))
        require(not sheet.problems, f"{where}: a written form has problems: {sheet.problems}")
        require(plain(sheet.orders) == plain(orders), f"{where}: a form reads back differently")
        posted = salvage(rules, view, plain(sheet.orders))
        require(posted.orders == sheet.orders, f"{where}: the host reads the orders differently")


def check_order_of_arrival(rules: AnyRules, seeds: Iterable[int]) -> None:
    """Neither the order of the files nor that of the lines in them changes anything."""
    for seed in seeds:
        players = mixed_players(rules, seed)
        expected = None
        for position in play_out(rules, players, seed):
            where = f"seed {seed}, exchange {position.exchange}"
            require(expected in (None, _whole(position)), f"{where}: the order of arrival mattered")
            if position.outcome is None:
                sent = submissions(rules, position, players, seed)
                backwards = {s: Submission(_reversed(sent[s].orders)) for s in reversed(sent)}
                dice = dice_for(seed, position.exchange + 1)
                expected = _whole(play(rules, through_storage(rules, position), backwards, dice))


def fingerprint(rules: AnyRules, seeds: Iterable[int]) -> str:
    """A hash of whole games and their reports, to compare between processes."""
    digest = hashlib.sha256()
    for seed in seeds:
        for position in play_out(rules, mixed_players(rules, seed), seed):
            digest.update(_whole(position))
            for view in position.views.values():
                digest.update(html_report(rules, view, MASTHEAD).encode())
    return digest.hexdigest()


def playthrough(rules: AnyRules, side: str, seed: int) -> Iterator[str]:
    """One side's reports from a game between computer players, each with its view's hash."""
    for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed):
        view = position.views[side]
        digest = hashlib.sha256(canonical(view)).hexdigest()
        masthead = Masthead("playthrough", (), digest, None, None, edition=rules.edition)
        yield text_report(rules, view, masthead)


def _whole(position: Position) -> bytes:
    return canonical([position.state, position.views, position.events])


def _reversed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _reversed(value[key]) for key in reversed(value)}
    return value
