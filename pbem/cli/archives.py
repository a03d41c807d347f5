"""Commands for archives and backups."""

from pathlib import Path

import click

from pbem.cli.console import PATH, command_line, complain, host_or_seat, say, say_signers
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


@click.command()
@click.argument("archives", nargs=-1, required=True, type=PATH, metavar="ARCHIVE...")
@click.option("--site", required=True, type=PATH, metavar="DIR", help="The folder to write.")
@click.option("--no-page", is_flag=True, help="Do not build the page that verifies in a browser.")
def library(archives: tuple[Path, ...], site: Path, no_page: bool) -> None:
    """Make a static site of finished games, with their ladder.

    Name archives, folders of them or a library's archives.zip. A site that exists keeps its games,
    and only the new ones are checked. One that fails is left out, and the exit status is then 1.
    """
    from pbem.engine.prose import counted
    from pbem.library.build import build_library

    built = build_library(archives, site, page=not no_page, on_step=say)
    for name, omissions in built.checked_in_part.items():
        say(f"{name}: {omissions}")
    if built.unpromised:
        say("These are in the site, with their messages, but their terms did NOT promise that:")
        for name in built.unpromised:
            say(f"  {name}")
        say("Ask their players before you publish it.")
    if built.page_trouble:
        say(f"The site lacks the page that verifies archives in a browser. {built.page_trouble}")
        say(f"Or run `pbem page -o pbem.html` elsewhere, copy that to {site}, and run this again.")
    for name, reason in built.left_out.items():
        complain(f"{name} is left out: {reason}")
    say(
        f"Wrote {site}, with {counted(built.games, 'game')}: {len(built.added)} added, "
        f"{len(built.repeated)} there already, {len(built.left_out)} left out."
    )
    say(f"Open {built.index} in any browser, or put the folder on a web server.")
    if built.left_out:
        raise click.exceptions.Exit(1)
