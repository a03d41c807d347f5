"""Inviting a player to a side, or seating the computer there before the game begins."""

import secrets
import textwrap
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.host.store import HostStore
from pbem.record.chain import Chain, salt
from pbem.record.club import InvitationRequest, Link
from pbem.record.entries import Party
from pbem.record.letters import Answer, Invitation, write_invitation
from pbem.record.signed import signed
from pbem.storage.layout import url_of_club


def invite(store: HostStore, side: str) -> Path:
    """Post an invitation with a new token, which voids any earlier one."""
    store.update_side(side, token=secrets.token_hex(16))
    if store.links.close(side, store.mail.last_posted()):
        store.queue.hold_back(side)
    return invite_again(store, side)


def link_for(store: HostStore, side: str) -> str | None:
    """The invitation as a link, if the game lies in a club."""
    club = url_of_club(store.folder.path.absolute().parent)
    asked = InvitationRequest(store.terms.game, side, store.side(side)["token"])
    return str(Link(club, asked)) if club else None


def invite_again(store: HostStore, side: str) -> Path:
    return store.post(side, "invitation", 0, invitation(store, side))


def invitation(store: HostStore, side: str, reply_to: str | None = None) -> str:
    """The file: words for whoever opens it, and then the signed letter."""
    terms, row = store.entry(0), store.side(side)
    letter = Invitation(
        format=store.terms.format,
        game=store.terms.game,
        exchange=0,
        sender=HOST,
        recipient=side,
        revision=row["seating"],
        opened_by=terms.digest,
        terms=terms,
        token=row["token"],
        reply_to=reply_to,
    )
    words = (
        textwrap.fill(each, 72, break_long_words=False, break_on_hyphens=False)
        for each in welcome(store, side)
    )
    return "\n\n".join([*words, write_invitation(signed(letter, store.folder.keys))])


def welcome(store: HostStore, side: str) -> list[str]:
    """Paragraphs for someone who has never heard of pbem."""
    scenario, host = store.rules.scenario, store.terms.host.name
    link = link_for(store, side)
    return [
        f"{host} invites you to play {scenario.side_name(side)} in {scenario.title}, a wargame by "
        f"mail. {scenario.summary}",
        *([f"To play in your browser, just open this link: {link}"] if link else []),
        "It is umpired by pbem, a free program that seals your orders and shows each side only "
        f"what it may know. You play on its page, in any browser: ask {host} for that file or its "
        "address if you have not got it.",
        " ".join(store.terms.policy()),
        "To accept, drop the invitation file on the page, or paste this whole message there. With "
        "pbem installed, use `pbem desk my-seat` or `pbem join my-seat FILE`. Each writes an "
        f"answer: send that back to {host}.",
        "Do not pass this on: whoever answers it first has the side.",
    ]


def seat_the_computer(store: HostStore, side: str) -> None:
    """The host answers the invitation under its own keys, which shows in every report and audit."""
    terms, chain = store.terms, Chain(store.terms.game, side)
    secret = bytes.fromhex(salt(store.folder.keys.dice_secret, 0, f"chain of {side}"))
    store.update_side(side, token=secrets.token_hex(16))
    answer = Answer(
        format=terms.format,
        game=terms.game,
        exchange=0,
        sender=side,
        recipient=HOST,
        revision=store.side(side)["seating"],
        opened_by=store.entry(0).digest,
        party=Party("Computer", terms.host.keys, chain.tip(secret)),
        token="",
        link=chain.link(secret, 0),
    )
    store.accept(answer, signed(answer, store.folder.keys))
    store.queue.hold_back(side)
