"""Commands for archives and backups."""

import textwrap
from pathlib import Path

import click

from pbem.cli.console import PATH, command_line, host_or_seat, say, say_signers
from pbem.errors import Refusal


@click.command()
@click.argument("folder", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="The zip to write.")
@click.option("--partial", is_flag=True, help="From a seat: its own side's record, at any time.")
@click.option("--with-replay", is_flag=True, help="Put the replay, rulebook and formats beside it.")
def export(folder: Path, output: Path, partial: bool, with_replay: bool) -> None:
    """Write a finished game's archive, from its host or any seat."""
    from pbem.local.replay import write_companions
    from pbem.seat.seat import Seat

    party = host_or_seat(folder)
    if partial and not isinstance(party, Seat):
        raise Refusal("Only a seat has a partial record.", "A host exports when the game is over.")
    is_seat = isinstance(party, Seat)
    wrote = (
        party.export(output, partial=partial) if isinstance(party, Seat) else party.export(output)
    )
    say(f"Wrote {wrote}")
    for file in write_companions(output) if with_replay else ():
        say(f"Wrote {file}")
    if partial:
        say("It holds your side's secrets, so keep it to yourself while the game may go on.")
    witness = ("--seat", folder) if is_seat and not partial else ()
    say(f"Next: {command_line('verify', output, *witness)}")


@click.command()
@click.argument("folder", type=PATH)
@click.argument("copy", type=PATH)
def backup(folder: Path, copy: Path) -> None:
    """Copy a game, a seat or a folder of them, safely even while in use."""
    from pbem.local.backup import backup as make_copy
    from pbem.storage.layout import is_game, is_host

    say(f"Wrote {make_copy(folder, copy)}. It holds your keys and secrets, so keep it private.")
    then = " and begin with `pbem recover` on each game"
    if is_game(folder):
        then = f" and begin with {command_line('recover', folder)}" if is_host(folder) else ""
    say(f"If {folder} is ever lost, put the copy in its place{then}")


@click.command()
@click.argument("archive", type=PATH)
@click.option("--seat", type=PATH, help="Also check it against all that this seat was sent.")
@click.option("--strict", is_flag=True, help="Fail if anything could not be checked.")
def verify(archive: Path, seat: Path | None, strict: bool) -> None:
    """Check every signature, roll and outcome in an archive."""
    from pbem.engine.prose import counted, listed
    from pbem.local.verify import verify as check
    from pbem.report.announcements import describe_ruling

    verdict = check(archive, seat=seat, strict=strict)
    ending = verdict.outcome or "unfinished"
    say(f"{verdict.game}: {counted(verdict.exchanges, 'exchange')}, {ending}.")
    if verdict.partial:
        say(f"This is the record of {verdict.partial} alone. Its signatures and hashes hold.")
    else:
        say("Every signature, hash and dice link holds.")
    for omission in verdict.omissions():
        say(omission)
    unchecked = sum(part.last - part.first + 1 for part in verdict.unchecked)
    if verdict.replayed:
        say("Played again from its orders and dice, it gives the same rolls, views and outcome.")
    elif not verdict.partial and unchecked <= verdict.exchanges:
        say("Played again from their orders and dice, the others come out the same.")
    if verdict.seat:
        say(f"It matches every report and receipt that {verdict.seat} was sent.")
    for exchange, ruling in verdict.rulings:
        say(f"Exchange {exchange}: {describe_ruling(ruling, {})}")
        for change in verdict.changes.get(exchange, ()) if ruling.power.closes_the_exchange else ():
            say(f"  {textwrap.shorten(str(change), 200)}")
    for exchange, sides in verdict.missed.items():
        say(f"Exchange {exchange}: {listed(sides)} missed it.")
    say("It was signed with these keys:")
    say_signers(verdict.signers)


@click.command()
@click.argument("archive", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE.html", help="The page to write.")
@click.option("--events", type=PATH, metavar="FILE.jsonl", help="Write the events as JSON lines.")
def replay(archive: Path, output: Path | None, events: Path | None) -> None:
    """Make one page that steps through a game, as a side or the umpire."""
    from pbem.local.replay import replay as write

    if not (output or events):
        raise click.UsageError("Give -o FILE.html, --events FILE.jsonl or both.")
    for file in write(archive, output, events=events):
        say(f"Wrote {file}")
    if output:
        say("Open the page in any browser. It needs no network.")
