"""What the commands share: their kinds of argument, and how they speak."""

import shlex
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.text import replace_control_characters

if TYPE_CHECKING:
    from pbem.engine.briefing import Signer
    from pbem.host.host import Host
    from pbem.record.delivery import Delivery
    from pbem.record.notes import Note
    from pbem.seat.seat import Seat

PATH = click.Path(path_type=Path)
STANDARD_INPUT = Path("-")

games_option = click.option(
    "--games",
    type=PATH,
    metavar="DIR",
    envvar="PBEM_GAMES",
    default=lambda: Path(click.get_app_dir("pbem"), "games"),
    help="Where your games are kept.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
level_option = click.option(
    "--level",
    type=click.Choice(["easy", "normal", "computer", "hard"], case_sensitive=False),
    callback=lambda context, option, level: "normal" if level == "computer" else level,
    metavar="LEVEL",
    help="How well the computer plays: easy, normal or hard. [normal]",
)


def key_values(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for value in values:
        key, equals, setting = map(str.strip, value.partition("="))
        if not equals:
            raise click.BadParameter(f'write "{value}" as {option.metavar}.')
        if key.lower() in map(str.lower, pairs):
            raise click.BadParameter(f"{key} is given twice.")
        pairs[key] = setting
    return pairs


scenario_options = click.option(
    "--option",
    "options",
    multiple=True,
    callback=key_values,
    metavar="KEY=VALUE",
    help="One of the scenario's options.",
)


def scenario_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """For shell completion: the installed scenarios, and any scenario files nearby."""
    from pbem import catalog

    folder = typed[: len(typed) - len(typed.rpartition("/")[2])]
    files = [f"{folder}{file.name}" for file in sorted(Path(folder).glob("*.yaml"))]
    return [name for name in (*catalog.scenario_names(), *files) if name.startswith(typed)]


def host_or_seat(folder: Path) -> "Host | Seat":
    from pbem.storage.layout import is_host

    if is_host(folder):
        from pbem.host.host import Host

        return Host(folder)
    from pbem.seat.seat import Seat

    return Seat(folder)


def say(text: str = "") -> None:
    click.echo(replace_control_characters(text))


def complain(text: str) -> None:
    click.echo(replace_control_characters(text), err=True)


def say_note(note: "Note", *, with_time: bool = True) -> None:
    moment = time.strftime("%Y-%m-%d %H:%M:%S %z ") * with_time
    (complain if note.is_trouble else say)(f"{moment}{note.subject}: {note.text}")


def say_json(value: object) -> None:
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def command_line(*words: object) -> str:
    """A command for the user to type next."""
    quote = (
        (lambda word: f'"{word}"' if " " in word else word)
        if sys.platform == "win32"
        else shlex.quote
    )
    return " ".join(["pbem", *(quote(str(word)) for word in words)])


def incoming(file: Path) -> Path | bytes:
    return standard_input() if file == STANDARD_INPUT else file


def standard_input(longest: int | None = None) -> bytes:
    from pbem.envelope.armour import LARGEST_FILE

    return sys.stdin.buffer.read((longest or LARGEST_FILE) + 1)


def take_in(files: Iterable[Path], receive: "Callable[[Path | bytes], list[Delivery]]") -> bool:
    """Keep the good files, report on each, and say whether all were good."""
    all_good = True
    for file in files:
        for delivery in receive(incoming(file)):
            if delivery.fate == "refused":
                all_good = False
                complain(f"{'standard input' if file == STANDARD_INPUT else file}: {delivery.text}")
            else:
                say(delivery.text)
            for path in delivery.wrote:
                say(f"  {'Send' if path.suffix == '.pbem' else 'Wrote'} {path}")
    return all_good


def say_table(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say(indent + "  ".join(map(str.ljust, row, widths)).rstrip())


def say_signers(signers: "Iterable[Signer]") -> None:
    say_table([(each.role, each.name, each.fingerprint) for each in signers], "  ")
