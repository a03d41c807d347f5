"""The tables of a host's database, a seat's and a club's, as sqlite-utils migrations.

A released migration is never edited. Add one, and raise `STORE_VERSION` in store.py.
"""

from sqlite_utils import Database, Migrations

from pbem.storage.layout import CLUB_FILE, HOST_FILE, SEAT_FILE

shared, host, seat, club = map(Migrations, ("shared", "host", "seat", "club"))

_SIGNED: dict[str, type] = {"digest": str, "text": str, "signature": str}


def migrate(db: Database, file_name: str) -> None:
    sets = {HOST_FILE: (shared, host), SEAT_FILE: (shared, seat), CLUB_FILE: (club,)}
    for migrations in sets[file_name]:
        migrations.apply(db)


def _create(db: Database, name: str, key: str | tuple[str, ...], /, **columns: type) -> None:
    """Release 0.1.0 made its tables without recording a migration, so they may be there."""
    db.table(name).create(columns, pk=key, if_not_exists=True)


@shared()
def outbox_and_mail(db: Database) -> None:
    _create(
        db,
        "outbox",
        "number",
        number=int,
        recipient=str,
        kind=str,
        exchange=int,
        path=str,
        posted=int,
        written=int,
        bundle=str,
        address=str,
        sent=int,
        # Last, so that a search of the other columns need not read past it.
        armour=str,
    )
    _create(db, "seen", "mark", mark=str)
    _create(db, "bookmarks", "mailbox", mailbox=str, place=str)
    _create(db, "troubles", ("side", "kind"), side=str, kind=str, text=str)
    # One row: the idle status.
    _create(db, "rest", "changes", changes=int, until=int, created=str, own_seat=str)
    if not db.table("rest").count:
        db.table("rest").insert({"changes": 0, "until": 0, "created": ""})


@shared()
def retries_and_pending_mail(db: Database) -> None:
    db.table("outbox").add_column("resent", int, not_null_default=0)
    db.table("bookmarks").add_column("read_at", float, not_null_default=0)
    db.table("bookmarks").add_column("pending", str, not_null_default="{}")
    db.table("rest").add_column("made_at", float)
    # Each mail that was refused or that bounced.
    db.table("failures").create(
        {
            "bundle": str,
            "recipient": str,
            "state": str,
            "problem": str,
            "attempts": int,
            "since": int,
            "retry_at": int,
        },
        pk="bundle",
    )
    # A folder that was idle for ever may now have someone to chase.
    db.execute("UPDATE rest SET until = 0")


@host()
def game_and_recovery(db: Database) -> None:
    _create(db, "entries", "number", number=int, date=str, release=str, **_SIGNED)
    # Each side's share of an exchange, and under `host` the umpire's part.
    _create(db, "secrets", ("exchange", "holder"), exchange=int, holder=str, text=str)
    # `seating` counts a side's earlier players; `quoted` is the latest entry it is known to have.
    _create(db, "sides", "side", side=str, address=str, token=str, seating=int, quoted=int)
    # Every letter that was accepted.
    place: dict[str, type] = {"side": str, "exchange": int, "kind": str, "revision": int}
    _create(db, "letters", tuple(place), **place, **_SIGNED)
    _create(db, "notices", ("exchange", "position"), exchange=int, position=int, **_SIGNED)
    _create(db, "locks", "exchange", exchange=int, **_SIGNED)
    _create(db, "clock", "id", id=int, state=str)
    # While a restored host recovers: where it stood, whom it has asked, and what they sent back.
    _create(db, "holds", "exchange", exchange=int, asleep=int, asked=int)
    _create(db, "recalls", "digest", digest=str, reader=str, answered=int)
    _create(db, "recovered", "digest", kind=str, exchange=int, revision=int, **_SIGNED)


@host()
def handover_before_the_start(db: Database) -> None:
    db.table("sides").add_column("handover", str)


@host()
def seats_by_link(db: Database) -> None:
    columns = {"key": str, "side": str, "member": str, "after": int, "last": int}
    db.table("link_seats").create(columns, pk="key")


@host()
def levels_of_the_computer(db: Database) -> None:
    # `level` goes with `handover`. `thought` is the hard player's orders, made ahead of their
    # exchange, and `thought_after` the hash of the entry that opened it.
    for column in ("level", "thought", "thought_after"):
        db.table("sides").add_column(column, str)


@seat()
def seat_and_letters(db: Database) -> None:
    # `form` is the order form as pbem last wrote it, to tell what the player has typed, and
    # `sealed_form` is as it stood at the last sealing. `unwritten` is set while the reports and
    # the form lag behind the store.
    _create(
        db,
        "seat",
        "side",
        side=str,
        created=str,
        host_address=str,
        form=str,
        form_exchange=int,
        sealed_form=str,
        unwritten=int,
        archive=bytes,
    )
    _create(db, "entries", "number", number=int, text=str, signature=str, keepsake=str, share=str)
    # The seat's own letters, and all that the host has sent but its reports.
    for name in ("sent", "received"):
        _create(
            db,
            name,
            "digest",
            digest=str,
            exchange=int,
            kind=str,
            revision=int,
            text=str,
            signature=str,
        )


@seat()
def backups(db: Database) -> None:
    db.table("seat").add_column("is_backed_up", int)
    # In a backup: the exchange in which it was made, and the first that it has sealed for since.
    db.table("seat").add_column("backup_exchange", int)
    db.table("seat").add_column("resumed_exchange", int)


@seat()
def a_club(db: Database) -> None:
    for column in ("club", "club_member", "club_bookmark", "club_refusal"):
        db.table("seat").add_column(column, str)


@seat()
def a_level(db: Database) -> None:
    # Of the computer, in a seat that it holds in a game at the desk.
    db.table("seat").add_column("level", str)


@seat()
def private_notes(db: Database) -> None:
    # As last seen in the form, for when it is lost or is replaced by one that has none.
    db.table("seat").add_column("notes", str)


@seat()
def a_members_signature(db: Database) -> None:
    # As JSON. It goes to the club with the seat's answer.
    db.table("seat").add_column("club_signature", str)


@club()
def passes_addresses_and_uptime(db: Database) -> None:
    # A sign-in link or a session of the console, by the hash of its secret.
    _create(db, "passes", "hash", hash=str, kind=str, expires=int)
    # `state` is `new`, `asked` once the mail that confirms it has gone, or `confirmed`.
    _create(db, "addresses", "member", member=str, address=str, token=str, state=str)
    # The place of the last letter that each seat was told of by mail.
    _create(db, "announced", "seat", seat=str, place=int)
    # When each game was last known to be taking letters.
    _create(db, "uptime", "game", game=str, last_up=int)


@club()
def members_and_challenges(db: Database) -> None:
    # `key` is the signing key that speaks for the member now, and `link` the one they came by.
    person: dict[str, type] = {"name": str, "key": str, "joined": int, "link": int}
    _create(db, "members", "number", number=int, **person, is_out=int, is_operator=int)
    # Every key that a member has had.
    _create(db, "member_keys", "key", key=str, member=int)
    _create(db, "member_links", "number", number=int, token=str, note=str, uses=int, expires=int)
    # Each request that was acted on, for as long as it could be sent again.
    _create(db, "requests", "digest", digest=str, expires=int)
    # `details` is the whole challenge as JSON. The other columns, and `places`, are to find it by.
    found_by: dict[str, type] = {"state": str, "game": str, "rematch_of": str}
    _create(db, "challenges", "id", id=str, **found_by, changed=int, details=str)
    _create(db, "places", ("member", "challenge"), member=int, challenge=str)
    for table, column in (*(("challenges", each) for each in found_by), ("places", "challenge")):
        db.table(table).create_index([column])
    # The game master's word on whether a vacant side is offered to the members.
    vacancy: dict[str, type] = {"game": str, "side": str, "seating": int}
    _create(db, "offers", tuple(vacancy), **vacancy, is_offered=int)
    # Mail to members that has yet to go.
    _create(db, "news", "number", number=int, member=int, made=int, subject=str, text=str)
