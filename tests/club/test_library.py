import re
import shutil

from pbem import Host, Seat, build_library
from pbem.club.club import Club
from pbem.club.library import Librarian
from pbem.record.challenges import State
from tests.club.member import let_in
from tests.club.served import seal


def resign(served, seat):
    Seat(seat.folder).resign("Enough")
    served.visit(seat)


def get(served, name, status=200):
    with served.http.get(f"/library/{name}") as reply:
        assert reply.status_code == status, name
        reply.make_sequence()
        return reply


def test_a_published_game_appears_once_it_is_over_and_its_ladder_can_be_rebuilt(served, tmp_path):
    host, allies, japan = served.begin("open", rated=True)
    private, *seats = served.begin("private")
    name, private_name = host.status().game, private.status().game
    get(served, "", 503)
    seal(served, allies, japan)
    served.server.librarian.update()
    playing = get(served, "playing.html").text
    assert all(each in playing for each in (name, "open-japan", "Exchange 2"))
    assert private_name not in playing
    assert name not in get(served, "").text
    assert not (served.folder / "library" / "archives").exists()

    for seat in (japan, seats[0]):
        resign(served, seat)
    assert (host.status().over, private.status().over) == (True, True)
    served.server.librarian.update()
    index = get(served, "").text
    assert (name in index, private_name in index) == (True, False)
    assert name not in get(served, "playing.html").text
    assert "open-allies" in get(served, re.search(r"members/\w+\.html", index)[0]).text

    page = re.search(r"games/[\w-]+", index)[0]
    assert f"/#verify=library/archives/{page[6:]}.zip" in get(served, f"{page}.html").text
    assert "script-src 'self';" in get(served, f"{page}.html").headers["Content-Security-Policy"]
    replay = get(served, f"replays/{page[6:]}.html")
    assert replay.headers["Content-Security-Policy"].startswith("sandbox allow-scripts allow-d")

    (tmp_path / "archives.zip").write_bytes(get(served, "archives.zip").data)
    build_library(tmp_path / "archives.zip", tmp_path / "copy", page=False)
    ratings = get(served, "ratings.json")
    assert ratings.data == (tmp_path / "copy" / "ratings.json").read_bytes()
    assert [each["name"] for each in ratings.json["overall"]["members"]] == [
        "open-allies",
        "open-japan",
    ]
    assert not [note for note in served.log if note.is_trouble]


def test_a_backup_holds_the_library_members_and_challenges_even_with_no_game(
    served, pbem, tmp_path
):
    host, _, japan = served.begin(rated=True)
    resign(served, japan)
    served.server.librarian.update()
    shutil.rmtree(host.folder)
    (ann,) = let_in(served, "Ann")
    ann.challenge()
    pbem("backup", served.folder, "copy")
    restored = Club(tmp_path / "copy")
    Librarian(restored).update()
    ratings = (restored.folder / "library" / "ratings.json").read_bytes()
    assert b"game-japan" in ratings
    assert ratings == get(served, "ratings.json").data
    with restored.store() as store:
        assert [each.name for each in store.members.current()] == ["Ann"]
        assert len(store.challenges.in_state(State.OPEN)) == 1


def test_only_the_librarys_own_files_are_served(served):
    served.server.librarian.update()
    assert served.http.get("/library").location.endswith("/library/")
    assert "No games yet" in get(served, f"members/{'0' * 16}.html").text
    for name in ("../club.db", "..%2fclub.db", "pbem-library.txt", "games/none.html"):
        get(served, name, 404)


def test_a_game_whose_folder_is_called_library_is_neither_touched_nor_served(served):
    served.new("library")
    before = sorted((served.folder / "library").rglob("*"))
    for _ in range(2):
        served.server.librarian.update()
    (note,) = served.log
    assert "is not a library" in note.text
    assert sorted(Host(served.folder / "library").folder.rglob("*")) == before
    get(served, "game.db", 404)
