from importlib.resources import files

import pytest

from pbem import Host, Refusal, Seat, catalog

DRILL = (files("convoy_drill") / "convoy-drill.yaml").read_text("utf-8")


def test_a_scenario_file_is_copied_into_the_game_with_its_options(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(
        DRILL.replace("options: {}", "options: {par: 4}").replace("rounds: 3", "rounds: 9"),
        "utf-16",
    )
    assert catalog.load_scenario(file).scenario.options == {"par": 4}
    host = Host.new(tmp_path / "host", file, options={"PAR": "9"})
    file.unlink()
    assert Seat.join(tmp_path / "seat", host.outbox()[0]).status().options == {"par": 9}


def test_words_that_yaml_would_take_for_something_else_stay_words():
    assert catalog.load_scenario("convoy-drill").scenario.buoys[1:4] == ("0102", "0108", "No")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rounds: 3", "rounds: many", r"mine.yaml:11: rounds must be a whole number"),
        ("rounds: 3", "rounds: 3\nrounds: 4", r"mine.yaml:12: .* given twice"),
        ("rounds: 3", "rounds: 3\nruonds: 4", r"mine.yaml:12: .*Did you mean rounds"),
        ("id: east", "id: ../east", r"mine.yaml:7: "),
        ("id: east", "id: host", "an id of its own"),
        ("rules: convoy-drill", "rules: convoy-dril", "Did you mean convoy-drill"),
        ("rounds: 3", "rounds: !!python/name:os.system", "cannot start with"),
    ],
)
def test_a_mistake_in_a_scenario_is_refused_before_any_folder_is_made(tmp_path, old, new, cause):
    (tmp_path / "mine.yaml").write_text(DRILL.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        Host.new(tmp_path / "host", tmp_path / "mine.yaml")
    assert not (tmp_path / "host").exists()


def test_a_scenario_whose_first_turn_cannot_be_played_is_refused(tmp_path):
    text = (files("pbem.scenario_files") / "coral-sea.yaml").read_text("utf-8")
    (tmp_path / "slow.yaml").write_text(text.replace("area cost: 5", "area cost: 20"), "utf-8")
    with pytest.raises(Refusal, match=r"first turn cannot be played\. .* has 30 MP"):
        catalog.load_scenario(tmp_path / "slow.yaml")
