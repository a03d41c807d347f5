"""The manual's examples are run, and its references are complete."""

import inspect
import os
import re
import subprocess
from pathlib import Path

import pytest

import pbem
from pbem.engine.dice import Dice
from pbem.record import entries, letters
from pbem.record.signed import Document

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def example(name, start):
    return next(
        b for b in re.findall(r"```\w+\n(.*?)```", text_of(name), re.S) if b.startswith(start)
    )


def shell(script, folder, **variables):
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    command = ["sh", "-ec", script]
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


def test_the_stock_commands_open_and_check_a_report(coral_sea, program, tmp_path):
    for needed in ("sh", "age", "ssh-keygen"):
        program(needed)
    printed = shell(
        example("formats.md", "age -d"),
        tmp_path,
        SEAT=tmp_path / "japan",
        REPORT=max(tmp_path.glob("host/outbox/japan/*")),
        HOST_KEY=coral_sea.keys("host").public.signing,
    )
    assert printed.startswith('Good "pbem-report" signature for host')
    assert printed.endswith(coral_sea.report("japan"))


def test_the_worked_die_is_the_one_that_pbem_rolls(program, tmp_path):
    program("openssl")
    claim = r"(?s)begins `(\w+)`, which is (\d+)\. That leaves (\d) when .*?shows (\d)"
    digest, number, remainder, face = re.search(claim, text_of("formats.md")).groups()
    assert shell(example("formats.md", "printf"), tmp_path).split()[-1].startswith(digest)
    assert (int(digest, 16), int(number) % 6) == (int(number), int(remainder))
    assert (
        Dice(b"\xab" * 32).within("phase", 1).one("landing").total
        == int(remainder) + 1
        == int(face)
    )


def test_the_formats_name_every_field_of_every_document():
    kinds = [each for module in (entries, letters) for each in vars(module).values()]
    documents = [k for k in kinds if inspect.isclass(k) and issubclass(k, Document)]
    fields = {
        f
        for kind in (*documents, entries.Share, entries.Umpire)
        for f in kind.__struct_encode_fields__
    }
    assert [field for field in sorted(fields) if f"`{field}`" not in text_of("formats.md")] == []


def test_the_api_example_plays_a_game(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(example("api.md", "from pathlib"), {})
    outcome = pbem.Host("game").status().outcome
    assert outcome
    assert capsys.readouterr().out == f"{outcome}\n"


def test_every_public_name_is_in_the_api_reference():
    methods = [name for kind in (pbem.Host, pbem.Seat) for name in vars(kind) if name[0] != "_"]
    assert all(getattr(pbem, name) for name in pbem.__all__)
    assert [
        n for n in (*pbem.__all__, *methods) if not re.search(rf"[`.]{n}\b", text_of("api.md"))
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
