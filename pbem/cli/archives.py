"""Commands for archives and backups."""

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
@click.option("--zip", "as_zip", is_flag=True, help="Write a seat as one file, as the page does.")
def backup(folder: Path, copy: Path, as_zip: bool) -> None:
    """Copy a game, a seat or a folder of them, safely even while in use."""
    from pbem.local.backup import backup as make_copy
    from pbem.seat.seat import Seat
    from pbem.storage.layout import is_game, is_host

    if as_zip:
        say(f"Wrote {Seat(folder).backup(copy)}. It holds your keys, so keep it private.")
        say(f"To play from it, drop it on the page, or: {command_line('restore', 'SEAT', copy)}")
        return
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
    from pbem.local.verify import describe_verdict
    from pbem.local.verify import verify as check

    verdict = check(archive, seat=seat, strict=strict)
    for line in describe_verdict(verdict):
        say(line)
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
