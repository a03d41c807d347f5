"""`pbem library`, as its user runs it."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from pbem import Refusal, build_library, catalog, installed
from pbem.library import collection
from pbem.record.archive import read_archive
from tests.library.games import Members, id_of

FROZEN = Path(__file__).parents[1] / "frozen" / "samar-format-1-edition-1.zip"
OTHERS = ("east", "south", "west")
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two games of one name, with a hostile title. There are two members called Ann."""
    root = tmp_path_factory.mktemp("played")
    scenario = root / "hostile.yaml"
    text = catalog.scenario_text("convoy-drill").replace("title: Convoy Drill", "")
    scenario.write_text(f'{text}title: "</title>{HOSTILE}"\n', "utf-8")
    (root / "given").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pbem.host.new_game.secrets.choice", lambda letters: "x")
        for name, members in {"one": ("Ann", "Ann/2"), "two": ("Ann/2", "Ann")}.items():
            table = Members(root / name, *members, HOSTILE, "Di", scenario=scenario)
            if name == "one":
                table.seats["north"].export(root / "partial.zip", partial=True)
            shutil.copy(table.resigned_by(*OTHERS), root / "given" / f"{name}.zip")
    return root


@pytest.fixture
def library(pbem, played):
    shutil.copytree(played / "given", "given")

    def run(*archives, site="site", status=0):
        return pbem("library", *archives, "--site", site, "--no-page", status=status)

    return run


def contents(site):
    files = (file for file in Path(site).rglob("*") if file.is_file())
    return {file.relative_to(site).as_posix(): file.read_bytes() for file in files}


def ratings(site="site"):
    return json.loads(Path(site, "ratings.json").read_bytes())["overall"]


def test_the_site_is_the_same_in_any_order_in_steps_and_from_its_own_download(library):
    assert "2 games: 2 added" in library("given").stdout
    library("given/two.zip", site="steps")
    library("given/one.zip", site="steps")
    library("site/archives.zip", site="rebuilt")
    assert contents("site") == contents("steps") == contents("rebuilt")
    assert Path("given/one.zip").read_bytes() in contents("site/archives").values()
    members = {each["member"]: each for each in ratings()["members"]}
    assert (members[id_of("Ann")]["won"], members[id_of("Di")]["lost"]) == (1, 2)


def test_names_stay_text_and_namesakes_are_told_apart(library):
    library("given")
    pages = {name: text for name, text in contents("site").items() if name.endswith(".html")}
    assert len(pages) == 2 + 2 + 2 + 4
    assert [name for name, text in pages.items() if b"<img" in text] == []
    assert b"&lt;/title&gt;&lt;img" in pages["index.html"]
    for ann in (id_of("Ann"), id_of("Ann/2")):
        link = f'members/{ann}.html"><bdi>Ann</bdi> <small>#{ann[:4]}</small>'
        assert link.encode() in pages["ladder.html"]


def test_a_second_run_audits_only_the_new_and_rewrites_only_what_changed(library, monkeypatch):
    library("given/one.zip")
    audited, audit = [], collection.audit
    monkeypatch.setattr(collection, "audit", lambda each: audited.append(each) or audit(each))
    assert "1 added, 1 there already" in library("given").stdout
    written = []
    monkeypatch.setattr(collection, "replace_public_file", lambda file, _: written.append(file))
    library("given", ".")
    assert (len(audited), written) == (1, [])


def test_what_is_unfit_is_named_and_the_rest_go_on(library, played):
    archive = read_archive(Path("given/two.zip"))
    first = archive.exchanges[0]
    archive.exchanges[0] = replace(first, umpire=first.umpire.replace('"round":1', '"round":2'))
    Path("given/two.zip").write_bytes(archive.as_zip())
    Path("given/._one.zip").write_bytes(b"a desktop's own")
    Path("given/cut.ZIP").write_bytes(Path("given/one.zip").read_bytes()[:500])
    Path("empty").mkdir()
    done = library("given", played / "partial.zip", "missing.zip", "empty", status=1)
    assert "1 game: 1 added, 0 there already, 5 left out" in done.stdout
    for said in (
        "two.zip is left out: The archive fails at the entry for exchange 0",
        "cut.ZIP is left out: The file is not a pbem archive, or is damaged",
        "partial.zip is left out: It is one side's partial record",
        "missing.zip is left out: It cannot be read",
        "empty is left out: This folder holds no zip",
    ):
        assert said in done.stderr
    assert len(list(Path("site/archives").iterdir())) == len(ratings()["games"]) == 1


def test_a_copy_counts_once_and_its_unsigned_parts_change_nothing(library):
    library("given", site="plain")
    archive = read_archive(Path("given/one.zip"))
    manifest = msgspec.structs.replace(archive.manifest, dates=(HOSTILE,))
    Path("forged.zip").write_bytes(replace(archive, manifest=manifest).as_zip())
    with zipfile.ZipFile("forged.zip", "a") as forged:
        forged.writestr("keys/signing_key", "zipped in by mistake")
    assert "2 added, 1 there already" in library("forged.zip", "given").stdout
    assert ratings() == ratings("plain")
    assert not any(b"signing_key" in content for content in contents("site").values())


def test_an_archive_of_the_first_release_goes_in_with_a_warning(library):
    said = library(FROZEN, "given/one.zip").stdout
    assert f"did NOT promise that:\n  {FROZEN}/archive.zip\nAsk" in said
    (page,) = Path("site/games").glob("samar-*.html")
    assert "did not say that this game would be published" in page.read_text("utf-8")
    assert "No member signed for Allies and Japan." in page.read_text("utf-8")
    assert Path("site/replays", page.name).is_file()


def test_a_game_whose_rules_are_missing_is_listed_and_completed_once_they_come(library):
    with pytest.MonkeyPatch.context() as patch:
        for module in ("library.collection", "record.audit", "record.entries"):
            patch.setattr(f"pbem.{module}.installed_rules", list)
        patch.setattr(installed, "_plugged_in_game", lambda name: None)
        installed.game.cache_clear()
        installed.bind.cache_clear()
        assert "were NOT checked" in library("given/one.zip").stdout
    before = ratings()
    assert not Path("site/replays").exists()
    assert "checked in part" in Path("site/index.html").read_text("utf-8")
    assert "1 added" in library("site/archives").stdout
    assert (len(list(Path("site/replays").iterdir())), ratings()) == (1, before)


def test_a_game_leaves_with_its_archive_and_a_lost_file_comes_back(library):
    library("given/one.zip", site="one")
    (kept,) = (file.name for file in Path("one/archives").iterdir())
    library("given")
    next(file for file in Path("site/archives").iterdir() if file.name != kept).unlink()
    shutil.rmtree("site/replays")
    library("site/archives")
    assert contents("site") == contents("one")


def test_a_folder_that_is_in_use_is_left_alone(library):
    assert "is not a library" in library("given", site="given", status=1).stderr
    assert sorted(contents("given")) == ["one.zip", "two.zip"]
    with pytest.raises(Refusal, match="is not a library"):
        build_library("given", "given/one.zip")


def test_without_node_it_is_made_all_the_same_and_says_what_is_missing(library, pbem, monkeypatch):
    monkeypatch.setenv("PATH", "")
    said = pbem("library", "given/one.zip", "--site", "site").stdout
    assert "lacks the page that verifies" in said
    assert "needs Node.js" in said
    (page,) = Path("site/games").glob("*.html")
    assert "cannot verify in your browser" in page.read_text("utf-8")
    Path("site/pbem.html").write_text("built elsewhere", "utf-8")
    library("given/one.zip")
    assert f"../pbem.html#verify=archives/{page.stem}.zip" in page.read_text("utf-8")
