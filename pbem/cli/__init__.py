"""The `pbem` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import os
import sys
from typing import Any

import click

from pbem.cli import anyone, browsing, designing, hosting, keeping, playing, posting, ruling
from pbem.cli.console import complain
from pbem.errors import Refusal, explain
from pbem.release import RELEASE

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
SECTIONS = {
    "To start": (browsing.play, anyone.demo, anyone.scenarios, anyone.rules, anyone.completion),
    "For a player": (
        browsing.desk,
        *(playing.join, playing.open_, playing.check, playing.suggest, playing.seal),
        *(playing.ask, playing.resign),
    ),
    "For a host": (
        *(hosting.new, hosting.submit, hosting.run, hosting.recover),
        *(posting.invite, posting.address, posting.pause, posting.resume, posting.extend),
    ),
    "For either": (posting.mail, anyone.status, anyone.outbox, keeping.backup),
    "A host's rulings, all on the record": (
        *(ruling.look, ruling.amend, ruling.rerun),
        *(ruling.replace, ruling.handover, ruling.end),
    ),
    "Archives": (keeping.export, keeping.verify, keeping.replay),
    "For a designer": (designing.scenario, designing.simulate),
}


class _Pbem(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if not isinstance(error, Refusal | OSError) and os.environ.get("PBEM_DEBUG"):
                raise
            complain(explain(error))
        raise click.exceptions.Exit(1)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:10}", each.get_short_help_str(66)) for each in commands]
                )


@click.group(
    cls=_Pbem,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(RELEASE, prog_name="pbem")
def main() -> None:
    """A play-by-email umpire for WW2 wargames with hidden information."""


def run() -> None:
    """The installed command. Imports make little garbage, and looking for it slows them."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        main(prog_name="pbem")
    finally:
        gc.freeze()
