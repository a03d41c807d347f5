"""The `pbem` command. Each subcommand imports what it needs only when it runs."""

import io
import os
import sys
from typing import Any

import click

from pbem.cli import anyone, hosting, playing
from pbem.cli.console import complain
from pbem.errors import Refusal

_SECTIONS = {
    "To start": (anyone.demo, anyone.scenarios),
    "For a host": (hosting.new, hosting.submit, hosting.run, hosting.export),
    "For a player": (playing.join, playing.open_, playing.check, playing.suggest, playing.seal),
    "For anyone": (anyone.status, anyone.outbox, anyone.verify),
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
        except Refusal as refusal:
            complain(str(refusal))
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            complain(
                f"{where}{error.strerror}. Check the name, its permissions and the disk's room."
            )
        except Exception as error:
            if os.environ.get("PBEM_DEBUG"):
                raise
            # The details could show a host a secret, so they wait to be asked for.
            complain(
                f"pbem has a fault of its own ({type(error).__name__}), and this step was not "
                "taken. Please report it. PBEM_DEBUG=1 shows the details, which may hold secrets."
            )
        raise click.exceptions.Exit(1)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:9}", each.get_short_help_str(66)) for each in commands]
                )


@click.group(
    cls=_Pbem,
    commands=[command for commands in _SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pbem")
def main() -> None:
    """A play-by-email umpire for WW2 wargames with hidden information."""
