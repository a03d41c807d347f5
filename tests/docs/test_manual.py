"""The commands in the manual are run as they are written, and their reference is generated."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from pbem import Host, Seat
from pbem.cli import SECTIONS, main
from pbem.release import RELEASE

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = ROOT / "docs/commands.md"
HEADING = """\
# Commands

This page is generated from `pbem --help`. The exit status is 0 when a command is done, 1 when it is
refused, with the cause and remedy on standard error, and 2 for wrong usage. `--json` prints one
JSON value and nothing else. `pbem --version` prints the release.
"""


def command_reference():
    def described(command, parent):
        context = click.Context(command, parent, info_name=command.name, terminal_width=100)
        if isinstance(command, click.Group):
            return "".join(described(each, context) for each in command.commands.values())
        text = re.sub(r"(\nOptions:)?\n +-h, --help .*", "", command.get_help(context)).rstrip()
        return f"\n### {context.command_path}\n\n```text\n{text}\n```\n"

    top = click.Context(main, info_name="pbem", **main.context_settings)
    return HEADING + "".join(
        f"\n## {title}\n" + "".join(described(command, top) for command in commands)
        for title, commands in SECTIONS.items()
    )


def test_the_command_reference_is_current(request):
    """`pytest --rewrite` brings it up to date."""
    if request.config.getoption("rewrite"):
        REFERENCE.write_text(command_reference(), "utf-8")
    assert REFERENCE.read_text("utf-8") == command_reference()


def blocks_of(page):
    """The pbem commands of each shell block."""
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8").replace("\\\n", ""), re.S)
    lines = ([shlex.split(line, comments=True) for line in block.splitlines()] for block in blocks)
    return [found for each in lines if (found := [w[1:] for w in each if w[:1] == ["pbem"]])]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_command_and_flag_that_is_named_exists(page):
    unknown = []
    for quoted in re.findall(r"`pbem (?!link )([a-z][^`]*)`", page.read_text("utf-8")):
        command, words = main, quoted.split()
        while isinstance(command, click.Group) and words:
            command = command.commands.get(words.pop(0))
        flags = {flag for each in command.params for flag in each.opts} if command else set()
        if not command or set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", quoted)) - flags - {
            "--help"
        }:
            unknown.append(quoted)
    assert unknown == []


class Reader:
    """Someone who types each block of a page in turn, while the others play their parts."""

    def __init__(self, pbem, page):
        self.pbem, self.blocks = pbem, blocks_of(ROOT / page)

    def types(self, *files, skipping=()):
        for words in self.blocks.pop(0):
            if words[0] not in skipping:
                self.pbem(*(f for word in words for f in (files if word == "FILE..." else [word])))

    def has_finished(self):
        return self.blocks == []


def latest(folder):
    return max(Path(folder).glob("*.pbem"))


def begin(host, **seats):
    for side, seat in seats.items():
        if not Path(seat).exists():
            Seat.join(seat, latest(host.folder / "outbox" / side))
        host.submit(latest(f"{seat}/outbox"))
    return host.run().files


def test_the_players_guide(pbem):
    reader, host = Reader(pbem, "docs/player.md"), Host.new("game", "coral-sea")
    shutil.copy(latest("game/outbox/allies"), "invitation.pbem")
    reader.types()
    reader.types(begin(host, allies="my-seat", japan="other")["allies"])
    assert host.submit(latest("my-seat/outbox"))[0].fate == "accepted"
    host.run(force=True)
    Seat("my-seat").open(host.end("Enough").files["allies"])
    reader.types()
    assert (reader.has_finished(), Path("game-replay.html").is_file()) == (True, True)


def test_the_game_masters_guide(pbem, monkeypatch, tmp_path):
    reader = Reader(pbem, "docs/game-master.md")
    reader.types()
    Path("sync").mkdir()
    Path("my-game/mail.yaml").write_text("shared folder: ../sync", "utf-8")
    reader.types()
    for side, report in begin(Host("my-game"), allies="allies", japan="japan").items():
        Seat(side).open(report)
    reader.types(Seat("allies").seal().file, Seat("japan").seal().file)
    assert Host("my-game").status().exchange == 2

    (tmp_path / "friends").mkdir()
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir("friends")
        reader.types()
        Host("my-game").submit(Seat.join("friend", latest("my-game/outbox/japan")).outbox()[0])
        pbem("mail", "my-game")
        reader.types()
        assert Host("my-game").status().waiting_for == ["japan"]

    reader.types()
    assert Host("my-game").status().exchange > 2
    reader.types()
    reader.types()
    assert (reader.has_finished(), Host("my-game").status().awaiting) == (True, "recaps")


def test_the_readme(pbem):
    """Its `demo`, `play` and `serve` have tests of their own."""
    reader, host = Reader(pbem, "README.md"), Host.new("my-game", "samar")
    reports = begin(host, allies="my-seat", japan="other")
    shutil.copy(reports["allies"], "report.pbem")
    Seat("other").open(reports["japan"])
    host.submit(Seat("other").seal().file)
    while len(reader.blocks) > 1:
        reader.types(skipping=("demo", "play", "serve"))
    *by_the_player, submit, run = reader.blocks.pop()
    reader.blocks = [by_the_player, [submit, run]]
    reader.types()
    reader.types(latest("my-seat/outbox"))
    assert host.status().exchange == 2


@pytest.mark.parametrize("page", ["docs/designing.md", "examples/README.md"])
def test_a_page_that_needs_no_other_player(pbem, page):
    shutil.copytree(ROOT / "examples", "examples")
    reader = Reader(pbem, page)
    reader.types()
    assert (reader.has_finished(), len(list(Path().glob("*.html"))) > 0) == (True, True)


@pytest.mark.parametrize("rulebook", sorted(ROOT.glob("docs/rules/*.md")), ids=lambda p: p.stem)
def test_the_games_that_a_rulebook_says_can_be_made(pbem, rulebook):
    text = rulebook.read_text("utf-8")
    assert pbem("rules", rulebook.stem).stdout.strip() == text.strip()
    named = [shlex.split(each) for each in re.findall(r"`pbem (new [^`]*)`", text)]
    named += [words for block in blocks_of(rulebook) for words in block if words[0] == "new"]
    for number, words in enumerate(each for each in named if "KEY=VALUE" not in each):
        pbem("new", number, *words[2:])


def test_the_version(pbem):
    assert pbem("--version").stdout == f"pbem, version {RELEASE}\n"


def test_bash_completes_commands_and_scenarios(pbem, program):
    script = pbem("completion", "bash").stdout
    command = Path(sys.executable).with_name("pbem")
    for typed, expected in (("pbem si", "simulate"), ("pbem simulate sol", "solomons")):
        words = f"COMP_WORDS=({typed}); COMP_CWORD={len(typed.split()) - 1}"
        asking = f'{script}\n{words}; _pbem_completion {command}; echo "${{COMPREPLY[@]}}"'
        said = subprocess.check_output([program("bash"), "-c", asking], encoding="utf-8")
        assert said.split() == [expected]
