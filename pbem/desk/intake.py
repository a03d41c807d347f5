"""Whatever is dropped on the desk: each letter finds its own game, and so does a backup."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from pbem.desk.desk import Desk, Game
from pbem.desk.post import Remark
from pbem.engine.prose import plain_word
from pbem.envelope.armour import INVITATION, Block, wrap
from pbem.envelope.parcel import NotForUs
from pbem.errors import UnusableFolder
from pbem.record.archive import is_archive, read_archive
from pbem.record.delivery import Delivery, Fate, deliver
from pbem.seat.backup import is_backup, restore
from pbem.seat.files import FORM_FILE, bring_up_to_date, form_text, open_store, write_form
from pbem.seat.intake import open_block, take_in
from pbem.seat.joining import read_invitation
from pbem.seat.seat import Seat
from pbem.storage.files import write_file
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE


class Taken(msgspec.Struct):
    remarks: list[Remark] = []
    game: str | None = None
    """The one to turn to."""
    invitations: list[dict[str, Any]] = []
    """Those that no seat here has answered, for the player to read first."""
    replay: dict[str, Any] | None = None


def take(desk: Desk, file: bytes) -> Taken:
    if is_backup(file):
        return _take_backup(desk, file)
    if is_archive(file):
        return Taken(replay=verified_replay(file, _posted(desk)))
    taken = Taken()
    deliveries = deliver(file, lambda block: _take_letter(desk, block, taken))
    taken.remarks = [Remark(d.text, d.fate is Fate.REFUSED) for d in deliveries if d.text]
    return taken


def join(desk: Desk, invitation: str, player: str) -> str:
    """Returns the game's name. Another tab may have answered the invitation meanwhile."""
    if name := take(desk, invitation.encode()).game:
        return name
    letter, terms = read_invitation(invitation)
    name, folder = desk.new_place(terms.game, letter.recipient)
    Seat.join(folder, invitation, name=player.strip() or None)
    return name


def verified_replay(content: bytes, games: list[Game]) -> dict[str, Any]:
    """Any of these games that is the archive's own is its witness."""
    from pbem.local.replay import page_of  # Slow to import, and needed only once a game is over.
    from pbem.local.verify import describe_verdict
    from pbem.record.audit import audit

    archive = read_archive(content)
    seats = (game.seat.evidence() for game in games if _terms_of(game) == archive.terms.text)
    verdict = audit(archive, None if archive.manifest.partial else next(seats, None))
    return {
        "game": verdict.game,
        "findings": list(describe_verdict(verdict)),
        "is_whole": not verdict.omissions(),
        "signers": verdict.signers,
        "page": page_of(archive),
    }


def _posted(desk: Desk) -> list[Game]:
    return [game for game in desk.games() if not game.solo]


def _terms_of(game: Game) -> str | None:
    try:
        with game.store() as store:
            return store.entry(0).text
    except UnusableFolder:
        return None


def _take_letter(desk: Desk, block: Block, taken: Taken) -> Delivery:
    deliveries, unusable = [], []
    for game in _posted(desk):
        try:
            deliveries.append(take_in(game.folder, open_block(game.folder, block)))
            taken.game = game.name
        except NotForUs:
            continue
        except UnusableFolder as refusal:
            unusable.append(refusal)
    if deliveries:
        return deliveries[-1]
    if block.label == INVITATION:
        taken.invitations.append(_describe_invitation(wrap(INVITATION, block.content)))
        return Delivery(Fate.ACCEPTED, "")
    if unusable:
        raise unusable[0]
    raise NotForUs(
        "It is not sealed for any game that is kept here.",
        "If you joined elsewhere, or this browser has lost the game, drop its backup here first. "
        "If it is a file that you sealed, send it to the host.",
    )


def _describe_invitation(text: str) -> dict[str, Any]:
    letter, terms = read_invitation(text)
    scenario = terms.bind().scenario
    return {
        "text": text,
        "game": terms.game,
        "title": scenario.title,
        "summary": scenario.summary,
        "side": scenario.side_name(letter.recipient),
        "host": terms.host.name,
        "host_fingerprint": terms.host.keys.fingerprint,
        "terms": terms.policy(),
        "options": {key: plain_word(value) for key, value in scenario.options.items()},
    }


def _take_backup(desk: Desk, file: bytes) -> Taken:
    """It takes the place of a copy of its seat only if it has every paper that the copy has."""
    with TemporaryDirectory() as scratch:
        backup = Folder(Path(scratch, "seat"), SEAT_FILE)
        restore(backup.path, file)
        with open_store(backup) as store:
            terms, side, party = store.entry(0).text, store.side, store.party
            papers, form, game_name = store.digests(), form_text(store), store.terms.game
        for game in (each for each in _posted(desk) if _terms_of(each) == terms):
            with game.store() as store:
                is_same_seat, held, typed = store.party == party, store.digests(), form_text(store)
            if is_same_seat and (held > papers or (held, typed) == (papers, form)):
                return _said("This game is here already, with all that the backup has.", game.name)
            if is_same_seat and held <= papers:
                _overwrite(game, backup, form)
                return _said("The game has been brought up to date from the backup.", game.name)
        name, folder = desk.new_place(game_name, side)
        shutil.copytree(backup.path, folder, dirs_exist_ok=True)
    return _said("The game is restored. If it has gone on since, send the host your request.", name)


def _overwrite(game: Game, backup: Folder, form: str) -> None:
    with game.store() as store:
        # This keeps a copy of anything that was typed here.
        write_form(store, form)
    for name in (FORM_FILE, SEAT_FILE):
        if (backup.path / name).exists():
            write_file(game.folder.path / name, (backup.path / name).read_bytes())
    with game.store() as store:
        bring_up_to_date(store)
    game.seat.outbox()


def _said(text: str, name: str) -> Taken:
    return Taken([Remark(text, is_trouble=False)], name)
