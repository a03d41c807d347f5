"""The host's commands."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import PATH, command_line, describe_outcome, say, take_in

if TYPE_CHECKING:
    from pbem.host.host import HostStatus


def _pairs(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for value in values:
        key, equals, setting = value.partition("=")
        if not equals:
            raise click.BadParameter(f'write "{value}" as {option.metavar}.')
        if key.strip().lower() in pairs:
            raise click.BadParameter(f"{key} is given twice.")
        pairs[key.strip().lower()] = setting.strip()
    return pairs


@click.command()
@click.argument("game", type=PATH)
@click.option("--scenario", required=True, metavar="NAME|FILE", help="See `pbem scenarios`.")
@click.option(
    "--player",
    "players",
    multiple=True,
    callback=_pairs,
    metavar="SIDE=EMAIL",
    help="Where a side's files are to be sent.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    callback=_pairs,
    metavar="KEY=VALUE",
    help="One of the scenario's options.",
)
@click.option("--host-plays", metavar="SIDE", help="Declare in the terms that you play this side.")
@click.option("--name", default="Game master", help="Your name, as the players will see it.")
def new(
    game: Path,
    scenario: str,
    players: dict[str, str],
    options: dict[str, str],
    host_plays: str | None,
    name: str,
) -> None:
    """Make a game's folder, and an invitation for each side."""
    from pbem.host.host import Host

    host = Host.new(
        game, scenario, players=players, options=options, host_plays=host_plays, name=name
    )
    status = host.status()
    say(f"Made the game {status.game} in {game}. Your key is {status.fingerprint}")
    say("Send each invitation to its player alone: whoever answers it first has that side.")
    for file in host.outbox():
        _say_to_send(status, file.parent.name, file)
    say(f"Next: {command_line('submit', game, 'FILE')} with each answer.")


@click.command()
@click.argument("game", type=PATH)
@click.argument("files", nargs=-1, required=True, type=PATH)
def submit(game: Path, files: tuple[Path, ...]) -> None:
    """Take in what players sent, and write their receipts.

    Each file may be a .pbem file, text with one pasted into it, or a saved mail. Give - to read
    standard input.
    """
    from pbem.host.host import Host

    host = Host(game)
    all_good = take_in(files, host.submit, "Send")
    say(next_step(game, host.status()))
    if not all_good:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("game", type=PATH)
@click.option("--force", is_flag=True, help="Do not wait: late sides play their standing orders.")
def run(game: Path, force: bool) -> None:
    """Start the game, or play the exchange, once everyone is in."""
    from pbem.host.host import Host

    host = Host(game)
    played, status = host.run(force=force), host.status()
    say(f"Played exchange {played.exchange}." if played.exchange else "The game has begun.")
    for side in played.absent:
        say(f"{side} sent nothing, and played its standing orders.")
    for side, file in played.reports.items():
        _say_to_send(status, side, file)
    say(next_step(game, status))


@click.command()
@click.argument("game", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="The zip to write.")
def export(game: Path, output: Path) -> None:
    """Write the archive of a finished game."""
    from pbem.host.host import Host

    say(f"Wrote {Host(game).export(output)}")
    say(f"Send it to the players. Anyone can check it: {command_line('verify', output)}")


def next_step(game: Path, status: "HostStatus") -> str:
    if status.outcome:
        ending = describe_outcome(status.outcome)
        return (
            f"The game is over: {ending}. Next: {command_line('export', game, '-o', 'archive.zip')}"
        )
    if status.waiting_for:
        what = f"orders for exchange {status.exchange}" if status.exchange else "an answer"
        return f"Waiting for {what} from {', '.join(status.waiting_for)}."
    return f"Everyone is in. Next: {command_line('run', game)}"


def _say_to_send(status: "HostStatus", side: str, file: Path) -> None:
    say(f"  Send to {status.addresses.get(side, side)}: {file}")
