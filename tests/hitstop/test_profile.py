import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import pytest
from msgspec.structs import replace

from components.results import Results
from components.settings import Settings
from ecs import App, ui
from hitstop import profile as profiles
from hitstop.profile import Profile
from hitstop.settings import add_settings

VERSION_1 = (Path(__file__).parent / "profiles" / "version_1.json").read_text("utf-8")


class Game(Profile):
    """A profile with the app whose settings it keeps."""

    def __init__(self, *args):
        super().__init__(*args)
        self.app = App()
        self.settings = add_settings(self.app, self.file)
        self.options = ui.Settings.of(self.app)
        self.bindings = self.options.keymap.chosen

    def save(self):
        self.app.step_once()
        self.save_lessons()


def results(outcome="lost"):
    return Results(outcome=outcome, seconds=9, sector=1, level=2, kills=3, score=4, medal="")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "profile.json"


@pytest.mark.parametrize(
    "text",
    [VERSION_1, VERSION_1.replace("\n", "\r\n"), VERSION_1.replace(": 7,", ": 7.0,")],
    ids=["plain", "windows", "point"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_profile_opens_however_an_editor_saved_it(file, text, encoding):
    file.write_bytes(text.encode(encoding))
    profile = Game(file.parent)
    assert profile.settings == Settings(shake=False, auto_pick=5)
    assert profile.bindings["fire"] == ("key:f", "mouse:right", "pad:trigger_right")
    assert profile.learnt.lessons == {"lesson.orb", "lesson.grapple"}
    assert (profile.runs_played, profile.challenge_unlocked, profile.notices) == (7, True, [])
    runs = [(run.ship, run.results.kills, run.results.medal) for run in profile.history]
    assert runs == [("ship.wasp", 7412, "Gold"), ("ship.étoile", 40, "")]


def test_missing_fields_take_their_defaults(file):
    file.write_text('{"settings": {"flashes": false}}')
    profile = Game(file.parent)
    assert (profile.settings, profile.history, profile.notices) == (Settings(flashes=False), [], [])


def test_what_is_unknown_or_mistyped_is_written_back_as_it_was(file):
    document = json.loads(VERSION_1) | {"medals": ["first"]}
    document["settings"] |= {"volume": 3, "flashes": "no"}
    document["bindings"]["reroll"] = "key:q"
    document["history"].append("a note")
    file.write_text(json.dumps(document))
    profile = Game(file.parent)
    assert re.findall("'reroll'|setting flashes", str(profile.notices)) == [
        "'reroll'",
        "setting flashes",
    ]
    assert (profile.settings.flashes, len(profile.history)) == (True, 2)
    assert "run 3 of the history" in profile.notices[-1]
    profile.options["telemetry"] = document["settings"]["telemetry"] = True
    profile.save()
    assert json.loads(file.read_bytes()) == document | {"ship": None, "planet": None}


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
    Game(file.parent, told.append).add_run(1, results())
    assert (earlier.read_bytes(), aside.read_bytes()) == (b"earlier", damage)
    assert [str(aside) in notice for notice in told] == [True]
    assert Game(file.parent).runs_played == 1


def test_damage_done_while_the_game_is_open_is_set_aside_too(file):
    profile = Game(file.parent)
    file.write_text("{oops")
    profile.add_run(1, results())
    assert file.with_name("profile.damaged-1.json").read_text() == "{oops"


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('"telemetry": false', '"telemetry": false,', r"line \d+ column"),
        ('"version": 1', '"version": "one"', "version"),
        ('"runs_played": 8', '"runs_played": "eight"', "runs_played"),
        ('"challenge_unlocked": true', '"challenge_unlocked": null', "challenge_unlocked"),
        ("Gold", r"\ud800", "surrogate"),
    ],
    ids=["comma", "version", "count", "unlock", "surrogate"],
)
def test_a_slip_in_editing_loses_nothing_that_the_game_saved(file, right, wrong, named):
    file.write_text(VERSION_1, "utf-8")
    Game(file.parent).add_run(1, results())
    saved = file.read_text("utf-8")
    file.write_text(edited := saved.replace(right, wrong), "utf-8")
    (notice,) = Game(file.parent).notices
    assert re.search(named, notice)
    assert file.with_name("profile.damaged-1.json").read_text("utf-8") == edited
    assert (file.read_text("utf-8"), Game(file.parent).notices) == (saved, [])


def test_a_mistyped_field_costs_only_itself_where_there_is_no_backup(file):
    file.write_text(VERSION_1.replace('"runs_played": 7', '"runs_played": []'), "utf-8")
    for profile in Game(file.parent), Game(file.parent):
        assert (profile.runs_played, len(profile.history), profile.settings.shake) == (0, 2, False)


def test_a_damaged_profile_that_cannot_be_repaired_is_left_and_still_salvaged(file):
    Game(file.parent).add_run(1, results())
    file.write_text("{oops")
    file.with_suffix(".lock").unlink(missing_ok=True)
    file.with_suffix(".lock").mkdir()
    assert (Game(file.parent).runs_played, file.read_text()) == (1, "{oops")


def test_a_profile_that_was_deleted_starts_afresh(file):
    Game(file.parent).add_run(1, results())
    file.unlink()
    assert Game(file.parent).runs_played == 0


@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e999", '"inf"'])
def test_a_number_that_is_not_finite_costs_only_its_setting(file, number):
    file.write_text(VERSION_1.replace("5.0", number), "utf-8")
    profile = Game(file.parent)
    assert (profile.settings, profile.runs_played) == (Settings(shake=False), 7)
    assert ["setting auto_pick" in notice for notice in profile.notices] == [True]


def test_a_name_that_is_there_twice_is_reported(file):
    file.write_text('{"settings": {"glow": false, "shake": true, "glow": true}}')
    (notice,) = Game(file.parent).notices
    assert "'glow' is there more than once" in notice


def test_junk_in_the_lock_blocks_nothing(file):
    file.with_suffix(".lock").write_bytes(b"junk" * 100)
    profile = Game(file.parent)
    profile.add_run(1, results())
    assert (profile.notices, Game(file.parent).runs_played) == ([], 1)


@pytest.mark.parametrize("name", ["profile.lock", "profile.backup.json", "profile.json"])
def test_the_file_that_is_in_the_way_is_named(tmp_path, name):
    profile = Game(tmp_path)
    (tmp_path / name).mkdir()
    profile.add_run(1, results())
    assert [str(tmp_path / name) in notice for notice in profile.notices] == [True]


def test_a_lock_that_is_held_is_named_and_only_delays_the_save(file, monkeypatch):
    monkeypatch.setattr("ecs.ui.settings_file.LOCK_PATIENCE", 0)
    profile = Game(file.parent)
    with filelock.FileLock(file.with_suffix(".lock")):
        profile.add_run(1, results())
    assert [f"holding {file.with_suffix('.lock')}" in each for each in profile.notices] == [True]
    profile.add_run(2, results())
    assert Game(file.parent).runs_played == 2


def test_one_game_does_not_bring_back_what_another_removed(file):
    file.write_text(VERSION_1, "utf-8")
    first, second = Game(file.parent), Game(file.parent)
    first.bindings.clear()
    first.learnt.lessons.clear()
    first.save()
    second.save()
    after = Game(file.parent)
    assert (after.bindings, after.learnt.lessons) == ({}, set())


def test_a_newer_profile_is_never_written_to(file):
    newer = '{"version": 2, "history": {"of": "another shape"}}'
    file.write_text(newer)
    profile = Game(file.parent)
    profile.add_run(1, results("won"))
    profile.save()
    assert (file.read_text(), profile.challenge_unlocked) == (newer, True)
    assert ["newer version" in notice for notice in profile.notices] == [True]


@pytest.mark.parametrize("stamp", ['"version": 1,', ""])
def test_an_older_profile_has_each_migration_once(file, monkeypatch, stamp):
    def doubled(document):
        document["settings"]["auto_pick"] *= 2

    monkeypatch.setattr("hitstop.profile.PROFILE_MIGRATIONS", [doubled])
    file.write_text(VERSION_1.replace('"version": 1,', stamp), "utf-8")
    Game(file.parent).add_run(1, results())
    assert Game(file.parent).settings.auto_pick == 10
    assert json.loads(file.read_bytes())["version"] == 2


def test_what_could_not_be_saved_is_saved_once_it_can_be(tmp_path):
    folder = tmp_path / "home"
    profile = Game(folder)
    folder.write_text("in the way")
    profile.add_run(1, results())
    assert ("cannot be saved" in profile.notices[0], profile.runs_played) == (True, 1)
    folder.unlink()
    profile.add_run(2, results())
    assert [run.seed for run in Game(folder).history] == [1, 2]


def test_games_open_at_once_keep_each_others_runs_and_settings(tmp_path):
    games = [Game(tmp_path) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda game: [game.add_run(n, results()) for n in range(5)], games))
    games[0].options["shake"] = games[1].options["flashes"] = False
    for game in games:
        game.save()
    after = Game(tmp_path)
    assert (after.runs_played, len(after.history)) == (15, 15)
    assert after.settings == Settings(shake=False, flashes=False)


def test_a_recovered_win_is_marked_and_unlocks_nothing(tmp_path):
    Game(tmp_path).add_run(1, replace(results("won"), recovered=True))
    after = Game(tmp_path)
    assert (after.history[0].results.recovered, after.challenge_unlocked) == (True, False)


def test_the_history_is_bounded_but_the_count_and_the_unlock_outlast_it(tmp_path, monkeypatch):
    monkeypatch.setattr(profiles, "KEPT_RUNS", 2)
    profile = Game(tmp_path)
    for seed, outcome in enumerate(["lost", "won", "abandoned", "lost"]):
        assert profile.challenge_unlocked == (seed > 1)
        profile.add_run(seed, results(outcome))
    after = Game(tmp_path)
    assert ([run.seed for run in after.history], after.runs_played) == ([2, 3], 4)
