"""What players settle among themselves: draws, time, and a way past an absent player."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import PATH, say
from pbem.cli.next_step import how_to_send

if TYPE_CHECKING:
    from pbem.seat.seat import Seat

_seat_argument = click.argument("seat", type=PATH)
_offer_argument = click.argument("offer", required=False)
_WHICH = "If several stand, name the OFFER: draw, pause, deadline, claim, computer or newcomer."


@click.command()
@_seat_argument
def draw(seat: Path) -> None:
    """Offer a draw, or accept the one on offer.

    Your offer stands until the exchange after this one has been played, unless you withdraw it.
    """
    _say_written(seat, _open(seat).draw())


@click.command()
@_seat_argument
@click.argument("what", type=click.Choice(["pause", "deadline"], case_sensitive=False))
@click.argument("when", nargs=-1, required=True)
def propose(seat: Path, what: str, when: tuple[str, ...]) -> None:
    """Ask the others for a pause, or for a later deadline.

    WHEN is a date, as 2027-01-10 or "2027-01-10 18:00", or a length of time, as "2 weeks".
    """
    player = _open(seat)
    ask = player.propose_pause if what == "pause" else player.propose_deadline
    _say_written(seat, ask(" ".join(when).removeprefix("until ")))


@click.command()
@_seat_argument
@click.argument("days", type=int)
def holiday(seat: Path, days: int) -> None:
    """Stop the clock for some of your days of holiday."""
    _say_written(seat, _open(seat).take_holiday(days))


@click.command()
@_seat_argument
@click.argument("side", required=False)
@click.option("--computer", "instead", flag_value="computer", help="Have it take the side instead.")
@click.option("--newcomer", "instead", flag_value="newcomer", help="Have one invited instead.")
def claim(seat: Path, side: str | None, instead: str | None) -> None:
    """Claim the game from a side that has missed too many exchanges."""
    _say_written(seat, _open(seat).claim(side, instead=instead))


@click.command(help=f"Accept another player's offer.\n\n{_WHICH}")
@_seat_argument
@_offer_argument
def accept(seat: Path, offer: str | None) -> None:
    _say_written(seat, _open(seat).accept(offer))


@click.command(help=f"Decline another player's offer.\n\n{_WHICH}")
@_seat_argument
@_offer_argument
def decline(seat: Path, offer: str | None) -> None:
    _say_written(seat, _open(seat).decline(offer))


@click.command(help=f"Take back your offer, or your consent to one.\n\n{_WHICH}")
@_seat_argument
@_offer_argument
def withdraw(seat: Path, offer: str | None) -> None:
    _say_written(seat, _open(seat).withdraw(offer))


def _open(seat: Path) -> "Seat":
    from pbem.seat.seat import Seat

    return Seat(seat)


def _say_written(seat: Path, file: Path) -> None:
    status = _open(seat).status()
    what = next(each.what for each in status.next_step.letters if Path(each.file) == file)
    say(f"Wrote {what}. It takes effect when the host has it.")
    say(how_to_send(seat, file))
