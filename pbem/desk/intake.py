"""Whatever is dropped on the desk: each letter finds its own game, and so does a backup."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from pbem.desk import hosting
from pbem.desk.desk import Desk, Game
from pbem.desk.post import Remark
from pbem.engine.prose import plain_word
from pbem.envelope.armour import INVITATION, Block, wrap
from pbem.envelope.parcel import NotForUs
from pbem.errors import UnusableFolder
from pbem.record.archive import is_archive, read_archive
from pbem.record.club import Link, club_url
from pbem.record.delivery import Delivery, Fate, deliver
from pbem.seat import club as seat_at_club
from pbem.seat.backup import is_backup, merge, restore
from pbem.seat.files import open_store
from pbem.seat.intake import open_block, take_in
from pbem.seat.joining import read_invitation
from pbem.seat.membership import Membership
from pbem.seat.seat import Seat
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from pbem.text import is_mail_address

_FROM = re.compile(r"(?m)^From: (?:.{0,200}<)?([^\s<>]{1,254})>?\s*$")


class Taken(msgspec.Struct):
    remarks: list[Remark] = []
    game: str | None = None
    """The one to turn to."""
    invitations: list[dict[str, Any]] = []
    """Those that no seat here has answered, for the player to read first."""
    replay: dict[str, Any] | None = None
    link: str | None = None
    """One to a club, for the front end to follow."""
    other_draft: str | None = None
    """A backup's order form, where the game here has a draft of its own."""


def take(desk: Desk, file: bytes) -> Taken:
    if is_backup(file):
        return _take_backup(desk, file)
    if is_archive(file):
        return Taken(replay=verified_replay(file, desk.posted_games()))
    if b"BEGIN" not in file and (link := Link.find(file.replace(b"\0", b"").decode("latin-1"))):
        return Taken(link=str(link))
    taken = Taken()
    deliveries = deliver(file, lambda block: _take_letter(desk, block, taken))
    taken.remarks = [
        Remark.of(d.text, is_trouble=d.fate is Fate.REFUSED) for d in deliveries if d.text
    ]
    for invitation in taken.invitations:
        invitation["sender"] = _sender_of(file)
    return taken


def join(desk: Desk, invitation: str, player: str, club: str | None, sender: str | None) -> str:
    """Returns the game's name. Another tab may have answered the invitation meanwhile."""
    if name := take(desk, invitation.encode()).game:
        return name
    letter, terms = read_invitation(invitation)
    name, folder = desk.new_place(terms.game, letter.recipient)
    if club:
        membership = Membership(desk.folder, club_url(club))
        seat_at_club.join(folder, membership, invitation, player.strip() or None)
        return name
    Seat.join(folder, invitation, name=player.strip() or None)
    with desk.game(name).store() as store:
        store.set(host_address=store.get("host_address") or sender)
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


def _terms_of(game: Game) -> str | None:
    try:
        with game.store() as store:
            return store.entry(0).text
    except UnusableFolder:
        return None


def _take_letter(desk: Desk, block: Block, taken: Taken) -> Delivery:
    deliveries, unusable = [], []
    for game in desk.posted_games():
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
    for game in desk.posted_games():
        if (delivery := _submit_to_own_host(game, block)) is not None:
            taken.game = game.name
            return delivery
    if unusable:
        raise unusable[0]
    raise NotForUs(
        "It is not sealed for any game that is kept here.",
        "If you joined elsewhere, or this browser has lost the game, drop its backup here first. "
        "If it is a file that you sealed, send it to the host.",
    )


def _submit_to_own_host(game: Game, block: Block) -> Delivery | None:
    """A host who plays drops the other players' files on the desk too."""
    with suppress(NotForUs, UnusableFolder):
        with game.store() as store:
            host = hosting.host_folder(store)
        return hosting.submit(host, block) if host else None
    return None


def _describe_invitation(text: str) -> dict[str, Any]:
    letter, terms = read_invitation(text)
    rules = terms.bind()
    scenario = rules.scenario
    return {
        "text": text,
        "game": terms.game,
        "title": scenario.title,
        "summary": scenario.summary,
        "side": scenario.side_name(letter.recipient),
        "host": terms.host.name,
        "host_fingerprint": terms.host.keys.fingerprint,
        "terms": terms.policy(),
        "is_two_step": terms.two_step,
        "options": {key: plain_word(value) for key, value in rules.stated_options.items()},
    }


def _take_backup(desk: Desk, file: bytes) -> Taken:
    with TemporaryDirectory() as scratch:
        backup = Folder(Path(scratch, "seat"), SEAT_FILE)
        restore(backup.path, file)
        if game := desk.public_keys().get(backup.keys.public):
            said = Remark(
                "This game was here already, and now has all the backup's letters.", False
            )
            return Taken([said], game.name, other_draft=merge(game.folder, backup))
        with open_store(backup) as store:
            name, folder = desk.new_place(store.terms.game, store.side)
        shutil.copytree(backup.path, folder, dirs_exist_ok=True)
    said = Remark(
        "The game is restored. If it has gone on since, send the host your request.", False
    )
    return Taken([said], name)


def _sender_of(file: bytes) -> str | None:
    """An invitation that was mailed by hand does not say where to reply, but its mail does."""
    found = _FROM.search(file[:20_000].decode("latin-1"))
    return found[1] if found and is_mail_address(found[1]) else None
