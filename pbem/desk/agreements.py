"""The desk's calls for draws, pauses, holidays and claims."""

from collections.abc import Callable

from pbem.desk.desk import Desk
from pbem.errors import Refusal
from pbem.seat.seat import Seat

_DEEDS: dict[str, Callable[[Seat, str], object]] = {
    "draw": lambda seat, _: seat.draw(),
    "pause": Seat.propose_pause,
    "deadline": Seat.propose_deadline,
    "holiday": lambda seat, days: seat.take_holiday(int(days) if days.isdecimal() else 0),
    "claim": Seat.claim,
    "computer": lambda seat, side: seat.claim(side, instead="computer"),
    "newcomer": lambda seat, side: seat.claim(side, instead="newcomer"),
    "accept": Seat.accept,
    "decline": Seat.decline,
    "withdraw": Seat.withdraw,
}


def negotiate(desk: Desk, game: str, shown: str, deed: str, detail: str, seen: str | None) -> None:
    """`shown` is the game that the page had open, and `seen` the words of the offer to accept."""
    found = desk.game(game)
    seat = found.posted_seat()
    status = seat.status()
    if status.game != shown or deed not in _DEEDS:
        raise Refusal("That game is no longer here, so nothing was sent.", "Reload the page.")
    if seen is not None and seen not in (each.text for each in status.negotiations.offers):
        raise Refusal("That offer has changed, so nothing was sent.", "Read it again.")
    _DEEDS[deed](seat, detail)
    found.play_on(desk.background)
