"""Where a game stands: in full for its own page, and as one line of the home page."""

from datetime import datetime
from typing import Any

from pbem import catalog
from pbem.desk import hosting, notes, post
from pbem.desk.desk import NAMED_SEAT, Desk, Game
from pbem.desk.worksheet import current_text, version_of
from pbem.errors import Refusal
from pbem.referee.exchange import has_orders_to_give
from pbem.seat.next_step import Action
from pbem.seat.status import SeatStatus, seat_status
from pbem.seat.store import SeatStore

_FIRST_GAME = "coral-sea"
_TURNS_WITH_HINTS = 2
_TASKS = {
    Action.SEAL: "Give orders",
    Action.SEND: "Send to the host",
    Action.RELEASE_KEY: "Release your key",
    Action.FETCH: "Open the host's file",
}


def scenarios() -> list[dict[str, Any]]:
    names = sorted(catalog.scenario_names(), key=lambda name: not name.startswith(_FIRST_GAME))
    return [
        {
            "name": each.name,
            "title": each.title,
            "summary": each.summary,
            "sides": each.sides,
            "is_for_newcomers": each.name == _FIRST_GAME,
        }
        for each in (catalog.load_scenario(name).scenario for name in names)
    ]


def state(desk: Desk, game: Game) -> dict[str, Any]:
    with game.store() as store:
        status, scenario = seat_status(store), store.rules.scenario
        is_open = status.exchange and not (
            status.over or status.locked or status.retired or status.is_drawn
        )
        can_order = bool(is_open) and has_orders_to_give(
            store.rules, store.view(store.open_exchange)
        )
        found = {
            "solo": game.solo is not None,
            "folder": str(game.folder.path),
            "status": status,
            "summary": _summary(game, store, status),
            "title": scenario.title,
            "sides": scenario.sides,
            "reports": [number - 1 for number in store.numbers()[1:]],
            "can_order": can_order,
            "version": version_of(store, current_text(store)) if can_order else None,
            "notes": notes.listing(store),
            "is_installed": scenario.name in catalog.game(scenario.rules).scenarios,
            "is_two_step": store.terms.two_step,
            "has_archive": store.get("archive") is not None,
            "post": None if game.solo else post.tray(store, status),
        }
    if game.solo:
        game.solo.begin_thinking(desk.background)
        is_newcomer = desk.solo_games.none_finished(status.scenario)
        return found | {"is_newcomer": is_newcomer, "level": game.solo.level}
    return found | {"is_newcomer": status.exchange < _TURNS_WITH_HINTS}


def summary(game: Game) -> dict[str, Any]:
    """A game that cannot be opened is listed with the reason."""
    try:
        with game.store() as store:
            return _summary(game, store, seat_status(store))
    except Refusal as refusal:
        return {**_named(game), "title": game.name, "trouble": str(refusal)}


def _named(game: Game) -> dict[str, Any]:
    return {"name": game.name, "can_remove": game.name != NAMED_SEAT}


def _summary(game: Game, store: SeatStore, status: SeatStatus) -> dict[str, Any]:
    scenario, players = store.rules.scenario, store.attendance().players
    view = store.view(store.open_exchange) if store.open_exchange else None
    briefing = store.rules.brief(view) if view else None
    others = [party.name for side, party in players.items() if side != store.side]
    sealed = store.latest("sent", "orders", store.open_exchange - 1)
    created = int(datetime.fromisoformat(store.get("created")).timestamp())
    return {
        **_named(game),
        "id": status.game,
        "club": status.club,
        "title": scenario.title,
        "side": scenario.side_name(store.side),
        "opponents": [f"the computer ({game.solo.level})"] if game.solo else others,
        "host": None if game.solo else status.host,
        "moment": briefing.moment if briefing else "not begun",
        "score": [
            [scenario.side_name(side), points]
            for side, points in (briefing.score if briefing else {}).items()
        ],
        "deadline": status.deadline,
        "deadline_text": status.deadline_text,
        "task": _task(game, store, status),
        "needs_orders": status.next_step.needs_orders,
        "is_over": status.over,
        "last_played": status.sealed or (sealed.revision if sealed else created),
    }


def _task(game: Game, store: SeatStore, status: SeatStatus) -> str | None:
    """What the game is waiting for this player to do."""
    action = status.next_step.action
    if game.solo:
        return _TASKS[Action.SEAL] if status.next_step.needs_orders else None
    if status.has_unsent and action is not Action.SEAL:
        return "Not sent yet"
    if (turn := hosting.hosts_turn(store, status.next_step)) and turn.can_play_on:
        return "Play on"
    if not all(offer.is_ours for offer in status.negotiations.offers):
        return "Answer an offer"
    if action in _TASKS:
        return _TASKS[action]
    if post.for_others(store):
        return "Send to the players"
    return "Read the news" if status.alerts else None
