"""The `pbem` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import os
import sys
from typing import Any

import click

from pbem.cli import (
    agreements,
    archives,
    clock,
    club,
    desk,
    general,
    host,
    mail,
    members,
    player,
    rulings,
    scenarios,
    status,
)
from pbem.cli.console import complain
from pbem.errors import Refusal, explain
from pbem.release import RELEASE

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
SECTIONS = {
    "To start": (
        desk.play,
        desk.page,
        general.demo,
        general.scenarios,
        general.rules,
        general.completion,
    ),
    "For a player": (
        desk.desk,
        *(player.join, player.open_, player.check, player.suggest, player.seal),
        *(player.ask, player.resign, player.restore, player.unlock),
    ),
    "Between players": (
        *(agreements.draw, agreements.propose, agreements.holiday, agreements.claim),
        *(agreements.accept, agreements.decline, agreements.withdraw),
    ),
    "For a host": (
        *(host.new, host.submit, host.run, host.recover),
        *(mail.invite, mail.address, clock.pause, clock.resume, clock.extend),
    ),
    "For a club": (club.serve, club.links, club.console, members.members),
    "For a club's member": (members.room, members.challenge),
    "For either": (mail.mail, status.status, mail.queue, general.outbox, archives.backup),
    "A host's rulings, all on the record": (
        *(rulings.look, rulings.amend, rulings.rerun, rulings.settle),
        *(rulings.replace, rulings.handover, rulings.end),
    ),
    "Archives": (archives.export, archives.verify, archives.replay, archives.library),
    "For a designer": (scenarios.scenario, scenarios.simulate),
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
