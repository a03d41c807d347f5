"""Commands for hosts, players and onlookers alike."""

import io
import sys
from pathlib import Path

import click

from pbem.cli.console import (
    PATH,
    host_or_seat,
    json_option,
    say,
    say_json,
    scenario_names,
)
from pbem.errors import Refusal


@click.command()
@click.argument("scenario", default="coral-sea", shell_complete=scenario_names)
@click.option("--out", type=PATH, metavar="DIR", help="A new folder to play in. [pbem-demo]")
@click.option("--two-step", is_flag=True, help="Lock the orders first, and then unlock them.")
def demo(scenario: str, out: Path | None, two_step: bool) -> None:
    """Play a whole game between computer players, by sealed files."""
    from pbem.local.demo import demo as play

    game = play(scenario, out, two_step=two_step, on_step=lambda step: say(str(step)))
    say(f"The game is over: {game.outcome}.")
    say(f"Every seat has verified the archive, {game.archive}")
    first, *others = game.reports.values()
    middle = len(first) // 2
    say(f"\nOpen this report in a browser:\n  {first[middle].resolve()}")
    say(f"Then see the same exchange from the other side:\n  {others[-1][middle].resolve()}")
    say(f"Or step through the whole game, with the truth beside it:\n  {game.replay.resolve()}")


@click.command()
@click.argument("scenario", shell_complete=scenario_names)
def rules(scenario: str) -> None:
    """Print a scenario's rulebook, in Markdown."""
    from pbem import catalog

    rulebook = catalog.rulebook(catalog.load_scenario(scenario).scenario.rules)
    if rulebook is None:
        raise Refusal(f"{scenario} comes with no rulebook.", "Ask its author for one.")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # A Markdown file is UTF-8, whatever code page Windows would give a redirection.
        sys.stdout.reconfigure(encoding="utf-8")
    say(rulebook.rstrip())


@click.command()
@json_option
def scenarios(as_json: bool) -> None:
    """List the scenarios, with their sides and options."""
    from pbem import catalog
    from pbem.engine.orders.writing import syntax
    from pbem.engine.prose import listed, plain_word

    found = catalog.scenarios()
    if as_json:
        say_json(found)
        return
    for each in found:
        say(f"{each.name}: {each.title}, for {listed(each.sides)}\n  {each.summary}")
        for key, field in catalog.load_scenario(each.name).options.fields.items():
            choices = syntax(field).replace(" | ", "|")
            default = plain_word(each.options[key])
            say(f"  --option {key.replace(' ', '-')}={choices}  {field.help} [{default}]")


@click.command()
@click.argument("folder", type=PATH)
def outbox(folder: Path) -> None:
    """List the files to send, writing again any that were deleted."""
    for file in host_or_seat(folder).outbox():
        say(str(file))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes pbem's words in a shell.

    \b
    bash, in ~/.bashrc:   eval "$(pbem completion bash)"
    zsh, in ~/.zshrc:     eval "$(pbem completion zsh)"
    fish, in config.fish: pbem completion fish | source
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "pbem", "_PBEM_COMPLETE").source())
