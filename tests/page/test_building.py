"""`pbem page`, and what goes into the page."""

import gzip
import sys
from pathlib import Path

import pytest

from pbem.page.packages import gather


def test_without_node_it_says_what_to_install(pbem, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    said = pbem("page", "-o", "pbem.html", status=1).stderr
    assert ("needs Node.js" in said, "Node.js 20 or later" in said) == (True, True)
    assert list(tmp_path.iterdir()) == []
    pbem("page", status=2)


@pytest.mark.parametrize("words", [("-o", "index.html"), ("--site", ".")])
def test_it_replaces_no_page_but_its_own(pbem, tmp_path, words):
    (tmp_path / "index.html").write_text("My own", "utf-8")
    assert "is not pbem's page" in pbem("page", *words, status=1).stderr


def test_a_game_with_compiled_code_is_left_out_and_named(tmp_path, monkeypatch):
    site, wheels = tmp_path / "site", tmp_path / "wheels"
    for folder in (wheels, site / "quick", info := site / "quick-1.dist-info"):
        folder.mkdir(parents=True)
    (site / "quick/__init__.py").write_text("from convoy_drill import GAME", "utf-8")
    (site / "quick/engine.abi3.so").touch()
    (info / "METADATA").write_text("Name: quick\nVersion: 1\n", "utf-8")
    (info / "entry_points.txt").write_text("[pbem.games]\nquick = quick:GAME\n", "utf-8")
    monkeypatch.syspath_prepend(site)
    _, left_out = gather(packages := tmp_path / "packages", wheels)
    assert left_out == ["quick is left out: quick is not pure Python."]
    entries = (packages / "pbem.dist-info/entry_points.txt").read_text("utf-8")
    assert ("convoy-drill =" in entries, "quick" in entries) == (True, False)
    assert (packages / "convoy_drill/convoy-drill.yaml").is_file()
    assert [each.name for each in packages.glob("pbem/docs/*.md")] == ["formats.md"]
    assert (packages / "pbem/docs/rules/samar.md").is_file()
    assert not (packages / "pbem/library").exists()


@pytest.mark.long
def test_the_file_can_be_mailed_and_names_nothing_of_the_machine_that_built_it(built):
    page = (built / "pbem.html").read_bytes()
    assert len(page) <= 12_000_000
    (packages,) = built.glob("site/pbem-packages-*")
    for place in (Path.home(), Path(sys.prefix), Path(__file__).parents[2]):
        assert not [
            each
            for each in (page, gzip.decompress(packages.read_bytes()))
            if f"{place}/".encode() in each
        ]
