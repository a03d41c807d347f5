"""A club as a seat's post, over HTTP from a terminal."""

from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec

from pbem.errors import Refusal
from pbem.mail.settings import SECONDS_TO_WAIT
from pbem.record.club import Errand, Link, Offer, read_json
from pbem.record.delivery import Fate
from pbem.record.notes import Note
from pbem.seat import club
from pbem.seat.membership import Membership
from pbem.seat.seat import Seat
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from pbem.text import replace_control_characters

_LARGEST_REPLY = 64 * 2**20
_MOST_VISITS = 200


def join_by_link(
    folder: str | Path, link: str, *, games: str | Path, name: str | None = None
) -> Seat:
    """Make a seat from an invitation's link. `games` is where the player's secret is kept."""
    found = Link.find(link)
    if found and found.admission:
        raise Refusal("That link is to the club, and not to a game.", "Give it to `pbem room`.")
    if not (found and found.invitation):
        raise Refusal("That is not an invitation's link.", "Drop a personal link on `pbem play`.")
    asked = Errand.to(found.club, "invitation", msgspec.json.encode(found.invitation))
    offer = read_json(post(asked), Offer)
    if offer.is_taken:
        raise Refusal("This invitation has been used.", "If not by you, ask the host for another.")
    club.join(Path(folder), Membership(Path(games), found.club), offer.invitation, name)
    return Seat(folder)


def visit_club(seat: Path) -> Iterator[Note]:
    """Send and fetch until there is nothing more of either."""
    folder = Folder(seat, SEAT_FILE)
    for _ in range(_MOST_VISITS):
        if (errand := club.visit(folder)) is None:
            return
        deliveries, has_more = club.take_reply(folder, post(errand))
        for each in deliveries:
            is_refused = each.fate is Fate.REFUSED
            yield from (
                Note(str(seat), replace_control_characters(t), is_refused) for t in each.lines()
            )
        if not has_more:
            return


def post(errand: Errand) -> str:
    """The club's reply."""
    request = Request(errand.url, errand.body.encode(), {"Content-Type": "text/plain"})
    remedy = "Nothing is lost: try again later."
    try:
        with urlopen(request, timeout=SECONDS_TO_WAIT) as reply:
            text: str = reply.read(_LARGEST_REPLY).decode(errors="replace")
    except HTTPError as error:
        is_ours = error.headers.get_content_type() == "text/plain"
        said = error.read(1000).decode(errors="replace") if is_ours else ""
        said = replace_control_characters(said) or f"The club answered {error.code}. {remedy}"
        raise Refusal(said) from None
    except (OSError, HTTPException) as error:
        why = getattr(error, "reason", error)
        raise Refusal(f"The club cannot be reached ({why}).", remedy) from None
    return text
