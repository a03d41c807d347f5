"""All that the front end may ask for, as one table. Flask carries these calls, or else a worker.

They are private to the front end, and may change in any release.
"""

import os
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

import msgspec

from pbem import catalog
from pbem.desk import agreements, clubs, hosting, intake, notes, post, reports, rooms, trials
from pbem.desk import state as standing
from pbem.desk.desk import Desk
from pbem.desk.worksheet import ChangedOutside, Draft, open_view
from pbem.engine.orders.fields import Orders, Path
from pbem.errors import Refusal, explain
from pbem.reading.note_list import Note
from pbem.report import rendering
from pbem.seat import alerts
from pbem.seat.backup import backup_zip
from pbem.seat.files import last_kept_form
from pbem.seat.form_file import write_form


class File(msgspec.Struct):
    name: str
    content: bytes


def games(desk: Desk) -> object:
    return [standing.summary(game) for game in desk.games()]


def scenarios(desk: Desk) -> object:
    return standing.scenarios()


def start(desk: Desk, scenario: str, side: str, level: str) -> str:
    """The page may name an installed scenario, and never a file."""
    if scenario not in catalog.scenario_names():
        raise Refusal("No scenario of that name is installed.", "Choose one from the list.")
    game = desk.solo_games.start(scenario, side, level=level)
    game.play_on(desk.background)
    return game.folder.name


def take_in(desk: Desk, file: bytes) -> object:
    return intake.take(desk, file)


def join(desk: Desk, invitation: str, player: str, club: str | None, sender: str | None) -> str:
    return intake.join(desk, invitation, player, club, sender)


def use_draft(desk: Desk, game: str, text: str) -> None:
    with desk.game(game).store() as store:
        write_form(store, text)


def remove(desk: Desk, game: str, shown: str | None) -> None:
    """Another tab may have removed the game that was shown, and begun one under its name."""
    if standing.summary(desk.game(game)).get("id") != shown:
        raise Refusal("That game is no longer here, so none was removed.", "Reload the page.")
    desk.remove(game)


def state(desk: Desk, game: str) -> object:
    return standing.state(desk, desk.game(game))


def report(desk: Desk, game: str, exchange: int) -> object:
    with desk.game(game).store() as store:
        return reports.report(store, exchange)


def rules(desk: Desk, game: str) -> str:
    from pbem.desk.rulebook import rulebook_page  # Slow to import, and often not needed.

    with desk.game(game).store() as store:
        return rulebook_page(store.rules)


def orders(desk: Desk, game: str) -> object:
    with desk.game(game).store() as store:
        return desk.worksheets[game].read(store)


def write_orders(desk: Desk, game: str, draft: Draft) -> object:
    with desk.game(game).store() as store:
        return desk.worksheets[game].write(store, draft)


def change_note(desk: Desk, game: str, old: Note | None, new: Note | None) -> None:
    with desk.game(game).store() as store:
        notes.change(store, old, new)


def survey(desk: Desk, game: str, orders: Orders, unit: Path) -> object:
    with desk.game(game).store() as store:
        return trials.survey(store.rules, open_view(store), orders, unit)


def objections(desk: Desk, game: str, orders: Orders, changes: list[trials.Change]) -> object:
    with desk.game(game).store() as store:
        return trials.objections(store.rules, open_view(store), orders, changes)


def odds(desk: Desk, game: str, version: str) -> object:
    """For the very orders that the page was last shown. Ask again until it `is_ready`."""
    with desk.game(game).store() as store:
        text = desk.worksheets[game].text_at(store, version)
        job = desk.background.job("odds", version, lambda: trials.odds_of(store, text))
    return {"is_ready": job.is_done, "odds": job.answer}


def suggestion(desk: Desk, game: str) -> object:
    with desk.game(game).store() as store:
        return desk.worksheets[game].suggestion(store)


def seal(desk: Desk, game: str, version: str, as_draft: bool) -> None:
    """Seal the very text that the page was last shown."""
    found = desk.game(game)
    with found.store() as store:
        text = desk.worksheets[game].text_at(store, version)
    found.seat.seal(text, draft=as_draft and not found.solo)
    found.play_on(desk.background)


def play_on(desk: Desk, game: str) -> None:
    desk.game(game).play_on(desk.background)


def resign(desk: Desk, game: str, shown: str) -> None:
    found = desk.game(game)
    if found.seat.status().game != shown:
        raise Refusal("That game is no longer here, so none was resigned.", "Reload the page.")
    found.seat.resign()
    found.play_on(desk.background)


def ask(desk: Desk, game: str) -> None:
    desk.game(game).posted_seat().ask()


def release_key(desk: Desk, game: str) -> None:
    desk.game(game).posted_seat().release_key()


def mail(desk: Desk, game: str) -> object:
    return post.send_and_fetch(desk.game(game).posted_seat())


def dismiss(desk: Desk, game: str, key: str) -> None:
    with desk.game(game).store() as store:
        alerts.dismiss(store, key)


def unsealed_form(desk: Desk, game: str, exchange: int) -> str:
    with desk.game(game).store() as store:
        return last_kept_form(store, exchange)


def sent_by_hand(desk: Desk, game: str, name: str) -> None:
    with desk.game(game).store() as store:
        hosting.note_sent_by_hand(store, name)


def backup(desk: Desk, game: str) -> File:
    found = desk.game(game)
    status = found.posted_seat().status()
    name = f"{status.game}-{status.side}-private-backup-{status.exchange}.zip"
    return File(name, backup_zip(found.folder))


def battle_sheets(desk: Desk, game: str) -> File:
    with desk.game(game).store() as store:
        page = rendering.battle_sheets(store.rules, open_view(store))
        return File(f"{store.terms.game}-battle-sheets-{store.open_exchange}.html", page.encode())


def archive(desk: Desk, game: str) -> File:
    """The seat's own copy, which the host sends only once the game is over."""
    with desk.game(game).store() as store:
        if (content := store.get("archive")) is None:
            raise Refusal("The archive comes with the game's last report.", "Play on until then.")
        return File(f"{store.terms.game}.zip", content)


def replay(desk: Desk, game: str) -> object:
    return intake.verified_replay(archive(desk, game).content, [desk.game(game)])


_TABLE: tuple[Callable[..., object], ...] = (
    *(games, scenarios, start, take_in, join, use_draft, remove),
    *(state, report, rules, orders, write_orders, survey, objections, odds, suggestion),
    battle_sheets,
    *(change_note, seal, play_on, resign, agreements.negotiate),
    *(ask, release_key, mail, dismiss, unsealed_form, sent_by_hand, backup, archive, replay),
    *(clubs.read_link, clubs.follow_link, clubs.club_visits, clubs.club_reply),
    *(clubs.personal_link, clubs.replace_link, clubs.address_errands),
    *rooms.CALLS,
)
CALLS = {call.__name__: call for call in _TABLE}


def answer(desk: Desk, name: str, arguments: str | bytes) -> str:
    """JSON in and out, with bytes in base64. A reply has a `value`, or an `error` and `kind`."""
    try:
        return msgspec.json.encode({"value": _call(desk, name, arguments)}).decode()
    except Exception as error:
        kind = "refusal" if isinstance(error, Refusal) else "fault"
        kind = "changed outside" if isinstance(error, ChangedOutside) else kind
        if kind == "fault" and os.environ.get("PBEM_DEBUG"):
            traceback.print_exc()
        return msgspec.json.encode({"error": explain(error), "kind": kind}).decode()


def _call(desk: Desk, name: str, arguments: str | bytes) -> object:
    if name not in CALLS:
        raise Refusal("The page asked for something that the desk does not do.", "Reload it.")
    try:
        given = msgspec.json.decode(arguments, type=_arguments_of(name))
    except msgspec.DecodeError as error:
        raise Refusal(f"The page sent something unreadable: {error}.", "Reload it.") from None
    return CALLS[name](desk, **msgspec.structs.asdict(given))


@cache
def _arguments_of(name: str) -> Any:
    hints = get_type_hints(CALLS[name])
    return msgspec.defstruct(
        name, [each for each in hints.items() if each[0] not in ("desk", "return")]
    )
