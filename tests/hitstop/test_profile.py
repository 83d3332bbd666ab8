import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import asdict

from components.results import Results
from components.settings import Settings
from hitstop import profile as profiles
from hitstop.profile import Profile

VERSION_1 = (Path(__file__).parent / "profiles" / "version_1.json").read_text("utf-8")


def results(outcome="lost"):
    return Results(outcome=outcome, seconds=9, sector=1, level=2, kills=3, score=4, medal="")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "profile.json"


@pytest.mark.parametrize(
    "text",
    [VERSION_1, "\ufeff" + VERSION_1.replace("\n", "\r\n"), VERSION_1.replace(": 7,", ": 7.0,")],
    ids=["plain", "windows", "point"],
)
def test_a_version_1_profile_opens_however_an_editor_saved_it(file, text):
    file.write_bytes(text.encode())
    profile = Profile(file.parent)
    assert profile.settings == Settings(shake=False, auto_pick=5)
    assert profile.bindings["fire"] == ("key:f", "mouse:right", "pad:trigger_right")
    assert profile.learnt.lessons == {"lesson.orb", "lesson.grapple"}
    assert (profile.runs_played, profile.challenge_unlocked, profile.notices) == (7, True, [])
    runs = [(run.ship, run.results.kills, run.results.medal) for run in profile.history]
    assert runs == [("ship.wasp", 7412, "Gold"), ("ship.étoile", 40, "")]


def test_missing_fields_take_their_defaults(file):
    file.write_text('{"settings": {"flashes": false}}')
    profile = Profile(file.parent)
    assert (profile.settings, profile.history, profile.notices) == (Settings(flashes=False), [], [])


def test_what_is_unknown_or_mistyped_is_written_back_as_it_was(file):
    document = json.loads(VERSION_1) | {"medals": ["first"]}
    document["settings"] |= {"volume": 3, "flashes": "no"}
    document["bindings"]["reroll"] = "key:q"
    document["history"].append("a note")
    file.write_text(json.dumps(document))
    profile = Profile(file.parent)
    assert [notice.split(": ")[1] for notice in profile.notices] == [
        "settings.flashes",
        "bindings.reroll",
    ]
    assert (profile.settings.flashes, len(profile.history)) == (True, 2)
    assert "run 3 of the history" in profile.notices[-1]
    profile.settings.telemetry = document["settings"]["telemetry"] = True
    profile.save_settings()
    document["settings"] = asdict(Settings()) | document["settings"]
    assert json.loads(file.read_bytes()) == document


@pytest.mark.parametrize(
    "damage",
    [b"", VERSION_1[:200].encode(), b"[]", b"\xff\xfe{", b'{"history": 3}', b"[" * 100_000],
    ids=["empty", "cut", "list", "bytes", "field", "deep"],
)
def test_a_damaged_profile_is_set_aside_without_overwriting_another(file, damage):
    earlier, aside = (file.with_name(f"profile.damaged-{number}.json") for number in (1, 2))
    earlier.write_bytes(b"earlier")
    file.write_bytes(damage)
    told = []
    Profile(file.parent, told.append).add_run(1, results())
    assert (earlier.read_bytes(), aside.read_bytes()) == (b"earlier", damage)
    assert [str(aside) in notice for notice in told] == [True]
    assert Profile(file.parent).runs_played == 1


def test_damage_done_while_the_game_is_open_is_set_aside_too(file):
    profile = Profile(file.parent)
    file.write_text("{oops")
    profile.add_run(1, results())
    assert file.with_name("profile.damaged-1.json").read_text() == "{oops"


def test_a_newer_profile_is_never_written_to(file):
    newer = '{"version": 2, "history": {"of": "another shape"}}'
    file.write_text(newer)
    profile = Profile(file.parent)
    profile.add_run(1, results("won"))
    profile.save_settings()
    assert (file.read_text(), profile.challenge_unlocked) == (newer, True)
    assert ["newer version" in notice for notice in profile.notices] == [True]


@pytest.mark.parametrize("stamp", ['"version": 1,', ""])
def test_an_older_profile_has_each_migration_once(file, monkeypatch, stamp):
    def doubled(document):
        document["settings"]["auto_pick"] *= 2

    monkeypatch.setattr("hitstop.profile_file.PROFILE_MIGRATIONS", [doubled])
    file.write_text(VERSION_1.replace('"version": 1,', stamp), "utf-8")
    Profile(file.parent).add_run(1, results())
    assert Profile(file.parent).settings.auto_pick == 10
    assert json.loads(file.read_bytes())["version"] == 2


def test_what_could_not_be_saved_is_saved_once_it_can_be(tmp_path):
    folder = tmp_path / "home"
    profile = Profile(folder)
    folder.write_text("in the way")
    profile.add_run(1, results())
    assert ("cannot be saved" in profile.notices[0], profile.runs_played) == (True, 1)
    folder.unlink()
    profile.add_run(2, results())
    assert [run.seed for run in Profile(folder).history] == [1, 2]


def test_games_open_at_once_keep_each_others_runs_and_settings(tmp_path):
    games = [Profile(tmp_path) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda game: [game.add_run(n, results()) for n in range(5)], games))
    games[0].settings.shake = games[1].settings.flashes = False
    for game in games:
        game.save_settings()
    after = Profile(tmp_path)
    assert (after.runs_played, len(after.history)) == (15, 15)
    assert after.settings == Settings(shake=False, flashes=False)


def test_the_history_is_bounded_but_the_count_and_the_unlock_outlast_it(tmp_path, monkeypatch):
    monkeypatch.setattr(profiles, "KEPT_RUNS", 2)
    profile = Profile(tmp_path)
    for seed, outcome in enumerate(["lost", "won", "abandoned", "lost"]):
        assert profile.challenge_unlocked == (seed > 1)
        profile.add_run(seed, results(outcome))
    after = Profile(tmp_path)
    assert ([run.seed for run in after.history], after.runs_played) == ([2, 3], 4)
