"""What import-linter cannot hold: where SQL lives, and the order of the desk's scripts."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "pbem"
SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE FROM|PRAGMA)\b|\.execute\(|(from|import) sqlite")


def test_only_the_store_modules_speak_to_the_database():
    speakers = {file.name for file in PACKAGE.rglob("*.py") if SQL.search(file.read_text("utf-8"))}
    assert {name for name in speakers if not name.endswith("store.py")} == {"migrations.py"}


def test_no_script_of_the_desk_imports_itself_by_any_way_round():
    imports = {
        file.name: re.findall(r'from "\./([\w.]+)"', file.read_text("utf-8"))
        for file in PACKAGE.glob("desk/static/*.js")
    }
    assert list(TopologicalSorter(imports).static_order())[-1] == "loopback.js"
