import json

import msgspec
import platformdirs
import pytest

from ecs import App, Clock, Flash, Phase, Scene, Shake, StockPlugins, Tick, system
from ecs.draw.items import Rect
from ecs.replay import Playback, Recorder, Replay
from ecs.testing import Harness
from ecs.ui import Button, Menu, Options, Settings, SettingsFile, Theme, Words


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game" / "settings.json"


def write(file, text, encoding="utf-8"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text if isinstance(text, str) else json.dumps(text), encoding)


def start(file, name=None):
    app = App()
    app.input.bind("jump", "key:space", "pad:a")
    app.input.bind("fire", "key:x", "pad:x")
    settings = Settings(app, name, file=file)
    app.input.bind("pause", "key:escape", "key:p", "pad:start")
    app.input.bind("look_around", "mouse:right")
    app.push(Menu("Title", {"Options": Options()}))
    game = Harness(app)
    game.choose("Options")
    return game, settings


def rebind(game, title, control):
    game.choose(title)
    game.tap(control)
    game.frames()


def test_what_a_pad_chooses_is_there_at_the_next_start(file):
    game, _ = start(file)
    ways = "down left left down down left down left down left down"
    for way in ways.split():
        game.tap(f"pad:dpad_{way}")
    for button in "a", "a", "y", "b", "b":
        game.tap(f"pad:{button}")
    assert game.scene.title == "Title"
    app = start(file)[0].app
    assert (app.fullscreen, app.shake, app.flashes) == (True, False, False)
    assert app.playlist.volumes == {"master": 1, "music": 0.9, "effects": 1}
    assert app.input.bindings["jump"] == ("pad:y", "key:space")


def test_nothing_is_written_until_something_changes_and_f11_does(file):
    game, _ = start(file)
    assert not file.parent.exists()
    game.app.fullscreen = True
    game.frames()
    assert json.loads(file.read_text())["settings"] == {"fullscreen": True}


def test_shake_and_flashes_are_off_in_a_scene_made_later(file):
    write(file, {"settings": {"shake": False, "flashes": False}})
    app = start(file)[0].app
    app.quit()
    app.push(scene := Scene())
    scene.add_plugin(StockPlugins())
    scene.send(Shake(9))
    scene.send(Flash())
    app.frame(0.01)
    assert (app.canvas.camera.x, app.canvas.camera.y) == (0, 0)
    assert not any(isinstance(item, Rect) for item in app.canvas.items())


def test_a_harness_neither_follows_nor_changes_the_users_own_file(file, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, appauthor: file.parent)
    write(file, {"settings": {"shake": False}, "bindings": {"jump": ["key:j"]}})
    before, app = file.read_bytes(), App()
    assert Settings(app, "Game")["shake"] is app.shake is False
    game, _ = start(None, "Game")
    assert game.app.shake
    assert game.app.input.bindings["jump"] == ("key:space", "pad:a")
    game.choose("Flashes")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_unknown_or_invalid_stays_in_the_file(file, encoding):
    settings = {"mod.x": [1], "music_volume": 7, "effects_volume": "0.5"}
    bindings = {"gone": ["key:g"], "jump": ["key:nope"], "fire": 3, "pause": ["key:o"]}
    write(file, {"settings": settings, "bindings": bindings, "more": 1}, encoding)
    game, loaded = start(file)
    assert (loaded["music_volume"], loaded["effects_volume"], len(loaded.notices)) == (1, 0.5, 3)
    assert game.app.input.bindings["jump"] == ("key:space", "pad:a")
    assert game.app.input.bindings["pause"] == ("key:o", "key:escape", "pad:start")
    assert Words().not_stored in game.texts
    game.choose("Flashes")
    settings["flashes"] = False
    stored = {"version": 1, "settings": settings, "bindings": bindings, "more": 1}
    assert json.loads(file.read_text()) == stored


def test_an_action_that_is_bound_to_nothing_stays_so_until_a_reset(file):
    write(file, {"bindings": (bindings := {"jump": [], "fire": ["key:space"]})})
    game, settings = start(file)
    game.choose("Flashes")
    assert (game.app.input.bindings.get("jump", ()), settings.notices) == ((), [])
    assert json.loads(file.read_text())["bindings"] == bindings
    settings.keymap.reset()
    game.frames()
    assert game.app.input.bindings["jump"] == ("key:space", "pad:a")


@pytest.mark.parametrize("damage", ["", '{"settings": {"shake": fal', "[]", "[" * 10**5])
def test_a_damaged_file_is_set_aside_and_its_backup_used(file, damage):
    start(file)[0].choose("Flashes")
    write(file, damage)
    game, settings = start(file)
    assert not game.app.flashes
    assert file.with_stem("settings.damaged-1").read_text() == damage
    assert "damaged" in settings.notices[0]


def test_a_newer_file_is_never_written(file):
    write(file, text := '{"version": 2, "settings": 5}')
    game, settings = start(file)
    game.choose("Flashes")
    assert (game.app.flashes, file.read_text()) == (False, text)
    assert "newer version" in settings.notices[0]


def test_what_could_not_be_written_is_written_with_the_next_change(file):
    file.parent.write_text("in the way")
    game, settings = start(file)
    game.choose("Flashes")
    assert "cannot be saved" in settings.notices[-1]
    file.parent.unlink()
    game.choose("Screen shake")
    assert json.loads(file.read_text())["settings"] == {"flashes": False, "shake": False}


def test_two_games_keep_each_others_changes(file):
    (one, _), (two, _) = start(file), start(file)
    one.choose("Flashes")
    two.choose("Screen shake")
    app = start(file)[0].app
    assert (app.flashes, app.shake) == (False, False)


def test_a_games_own_settings_get_rows_and_are_stored(file):
    def declare(settings):
        settings.add("voices", "en", options={"en": "English", "fr": "Français"}, apply=said.append)
        settings.add("text_speed", 3, low=1, high=5)
        settings.add("name", "", label="Your name")

    said = []
    game, settings = start(file)
    declare(settings)
    game.choose("Voices")
    game.choose("Text speed")
    game.tap("key:right")
    game.choose("Your name")
    game.type("007")
    declare(again := start(file)[1])
    assert (said, again["text_speed"], again["name"]) == (["en", "fr", "fr"], 4, "007")


def test_options_work_with_no_settings_and_take_rows_and_words():
    erased = []
    theme = Theme(words=Words(options="Réglages", settings={"shake": "Secousses"}))
    game = Harness(Options([Button("Erase", lambda: erased.append(1))], theme=theme))
    game.choose("Erase")
    game.choose("Secousses")
    assert (erased, game.app.shake) == ([1], False)
    assert "Réglages" in game.texts
    assert "Controls" not in game.texts


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda s, app: s["shak"], "did you mean 'shake'"),
        (lambda s, app: s.__setitem__("music_volume", 2), "music_volume cannot be 2"),
        (lambda s, app: s.add("shake", True), "already"),
        (lambda s, app: s.add("lives", 3), "lives cannot be 3: its range is low=0 to high=1"),
        (lambda s, app: s.add("size", (1, 2)), "a bool, a number or a string"),
        (lambda s, app: s.add("mode", "x", options=["a"]), r"one of \['a'\]"),
        (lambda s, app: Settings(app), "Settings.of"),
        (lambda s, app: Settings(App(), "saves/settings.json"), "use file="),
    ],
)
def test_a_mistake_is_named(misuse, message):
    with pytest.raises((KeyError, TypeError, ValueError), match=message):
        misuse(Settings(app := App()), app)


def test_a_fixed_step_cannot_read_a_setting():
    scene = Scene()
    scene.add_system(system(clock=Clock.SIM)(lambda tick: Settings.of(tick.app)["shake"]))
    with pytest.raises(RuntimeError, match="would not replay"):
        Harness(scene).frames()


def test_a_control_that_is_taken_is_swapped_and_reset_puts_it_back(file):
    game, _ = start(file)
    bindings = game.app.input.bindings
    game.choose("Controls")
    rebind(game, "Jump", "key:x")
    assert (bindings["jump"], bindings["fire"]) == (("key:x", "pad:a"), ("key:space", "pad:x"))
    assert "X was taken from Fire." in game.texts
    game.choose("Reset")
    game.choose("Reset")
    assert bindings["jump"] == ("key:space", "pad:a")
    assert json.loads(file.read_text())["bindings"] == {}


@pytest.mark.parametrize(
    ("title", "control", "remark"),
    [
        ("Jump", "key:escape", "Choose a row"),
        ("Jump", "pad:start", "Choose a row"),
        ("Jump", "key:f11", "F11 cannot be rebound."),
        ("Look around", "key:space", "Jump has nothing but Space."),
    ],
)
def test_a_rebinding_that_is_cancelled_or_refused_changes_nothing(file, title, control, remark):
    game, _ = start(file)
    game.choose("Controls")
    rebind(game, title, control)
    assert any(text.startswith(remark) for text in game.texts)
    assert game.focus == title
    assert not file.exists()


def test_a_mouse_alone_can_cancel_or_bind_and_a_double_click_does_neither(file):
    game, _ = start(file)
    game.choose("Controls")
    rebind(game, "Fire", "mouse:left")
    assert "?" in game.texts
    game.seconds(6)
    assert "?" not in game.texts
    game.choose("Fire")
    game.seconds(0.5)
    game.tap("mouse:left")
    assert game.app.input.bindings["fire"] == ("mouse:left", "key:x", "pad:x")


def test_a_menus_own_key_can_be_bound_and_still_works_the_menu(file):
    game, _ = start(file)
    game.choose("Controls")
    game.choose("Jump")
    with game.holding("key:down"):
        game.seconds(0.5)
    assert (game.focus, game.app.input.bindings["jump"][0]) == ("Jump", "key:down")
    game.tap("key:down")
    assert game.focus == "Fire"


def test_a_replay_does_not_depend_on_the_options(file, tmp_path):
    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def pause(tick: Tick) -> None:
        if tick.input.pressed("pause"):
            rows = {"Resume": tick.app.pop, "Options": Options(), "Quit": tick.app.quit}
            tick.app.push(Menu("Paused", rows))

    @system(clock=Clock.SIM)
    def jump(tick: Tick) -> None:
        if tick.input.pressed("jump"):
            tick.world.spawn()
            tick.random("jumps").random()

    def level():
        scene = Scene()
        scene.add_systems(pause, jump)
        return scene

    game, _ = start(file)
    recorder = Recorder(game.app, scene := level(), digest_every=1)
    game.app.quit()
    game.app.push(scene)
    game.tap("key:escape")
    for label in "Options", "Screen shake", "Controls":
        game.choose(label)
    rebind(game, "Jump", "key:j")
    for key in "escape", "escape", "escape", "j":
        game.tap(f"key:{key}")
    game.frames(3)
    recorder.save(tmp_path / "a.replay")
    playback = Playback(Replay.load(tmp_path / "a.replay"), again := level())
    assert playback.verify() is None
    assert again.time.steps == scene.time.steps > 3
    assert playback.shake


def test_settings_share_a_file_with_other_data_and_tell_its_owner(file):
    class Outline(msgspec.Struct):
        settings: dict = {}
        bindings: dict = {}
        best: int = 0

    write(file, {"settings": {"shake": "maybe"}, "best": 7})
    app, told, heard = App(), [], []
    settings = Settings(app, file=(shared := SettingsFile(file, Outline, told.append)))
    settings.follow("flashes", heard.append)
    settings["flashes"] = False
    shared.change(lambda document: document.update(best=8))
    app.step_once()
    stored = json.loads(file.read_bytes())
    assert (stored["settings"], stored["best"]) == ({"shake": "maybe", "flashes": False}, 8)
    assert (heard, ["shake" in each for each in told]) == ([True, False], [True])
