"""What docs/api.md calls public is there, and is all that a game needs."""

import ast
import re
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import pytest

import pbem
from pbem import catalog

ROOT = Path(__file__).parents[2]
API = (ROOT / "docs/api.md").read_text("utf-8")
LISTED = {
    (f"pbem.engine.{module}", name)
    for module, names in re.findall(
        r"(?m)^\| `([a-z.]+)` \| (`.*)\|$", API.partition("## The engine")[2]
    )
    for name in re.findall(r"`(\w+)`", names)
}
TEMPLATES = re.findall(r"`([\w.-]+\.(?:j2|css|js))`", API.partition("## Templates")[2])


def engine_imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pbem.engine."):
            yield from ((node.module, each.name) for each in node.names)


def test_every_listed_name_is_there():
    assert len(LISTED) > 100
    assert [each for each in LISTED if not hasattr(import_module(each[0]), each[1])] == []


def test_the_example_and_the_shipped_games_use_only_what_is_listed():
    sources = [*ROOT.glob("pbem/games/**/*.py"), *ROOT.glob("examples/own-game/*/*.py")]
    assert {each for file in sources for each in engine_imports(file)} - LISTED == set()


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_what_a_game_could_use_in_a_release_is_still_listed(release):
    released = (ROOT / f"tests/frozen/engine-names-{release}.txt").read_text("utf-8").split()
    public = {*map(".".join, LISTED), *TEMPLATES}
    assert [name for name in released if name not in public] == []


def test_every_listed_template_is_there():
    assert [name for name in TEMPLATES if not (files("pbem.templates") / name).is_file()] == []


def test_the_scenarios_can_be_listed_again_and_again():
    assert pbem.scenarios() == pbem.scenarios() == catalog.scenarios()


def test_no_module_can_hide_a_public_name():
    assert [name for name in pbem.__all__ if find_spec(f"pbem.{name}")] == []
