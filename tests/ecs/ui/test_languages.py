import json
import random
from functools import partial

import pytest

from ecs import App, Scene
from ecs.i18n import Language, Template, tr
from ecs.replay import Playback, Recorder, Replay
from ecs.testing import Harness
from ecs.ui import (
    Button,
    Choice,
    Column,
    Label,
    Menu,
    Options,
    Rebind,
    Row,
    ScrollList,
    Settings,
    Slider,
    Space,
    UIPlugin,
)
from ecs.ui.finding import shown_in


@pytest.fixture(scope="module")
def long():
    (template := Template()).add_engine()
    for text in "Buy", "Sell", "Keep", "Paused", "Hard", "Level", "Jump":
        template.add(text)
    return template.pseudo_language(stretch=4)


def start(file, *languages):
    app = App(size=(2400, 1200))
    app.input.bind("jump", "key:j")
    settings = Settings(app, file=file)
    settings.add("level", "hard", options={"hard": "Hard"})
    settings.add_languages(languages)
    app.push(Options())
    return Harness(app), settings


def test_the_options_switch_it_at_once_and_it_is_stored(tmp_path, long):
    game, settings = start(file := tmp_path / "settings.json", long)
    game.choose("Language")
    game.app.step_once()
    assert settings["language"] == "qps"
    assert [text for text in game.texts if text.isascii()] == ["100%"] * 3
    game.choose(tr("Controls"))
    assert [node.label for node in shown_in(game.app)[0].nodes if node.focused] == [tr("Jump")]
    assert start(file, long)[1]["language"] == "qps"


def test_a_choice_outlasts_its_translation_being_away(tmp_path, long):
    (file := tmp_path / "settings.json").write_text('{"settings": {"language": "qps"}}')
    game, settings = start(file)
    settings["shake"] = False
    game.app.step_once()
    assert (settings["language"], "Language" in game.texts, settings.notices) == ("en", False, [])
    assert json.loads(file.read_text())["settings"]["language"] == "qps"
    settings.add_languages([long])
    assert settings["language"] == "qps"
    settings.remove_languages([long])
    assert settings["language"] == "en"
    with pytest.raises(ValueError, match="one of"):
        settings["language"] = "qps"


def test_a_menu_translates_as_it_is_shown(long):
    (app := App()).push(Menu("Paused", {"Buy": print}))
    game, app.language = Harness(app), long
    app.step_once()
    assert tr("Buy") in game.texts
    assert not any(map(str.isascii, game.texts))


def shop(done):
    def content(tick):
        buttons = [Button(tr(each), lambda e=each: done.append(e)) for each in ("Buy", "Sell")]
        rows = [
            Row([*buttons, Space(grow=True)]),
            Row([Button("+", lambda: done.append("+"), width=200), Button("-", print, width=600)]),
            Slider(tr("Level"), 0, done.append, high=100, step=1),
            Choice(tr("Keep"), 2, done.append, options={1: "a", 2: tr("Paused") * 3, 3: "c"}),
        ]
        return Column(rows, at="topleft")

    (scene := Scene()).add_plugin(UIPlugin(content))
    return scene


@pytest.mark.parametrize("is_recorded_long", [False, True])
def test_a_replay_works_the_same_widgets_in_another_language(tmp_path, long, is_recorded_long):
    languages = [Language("en"), long][:: -1 if is_recorded_long else 1]
    app, scene = App(), shop(done := [])
    app.language, recorder = languages[0], Recorder(app, scene)
    app.push(scene)
    game = Harness(app)
    game.choose(tr("Sell"))
    for control in "key:down", "key:enter":
        game.tap(control)
    slider, choice = shown_in(app)[0].nodes[-2:]
    app.input.move_pointer(slider.widget.edges(slider)[2] + 30, slider.box.center[1])
    app.input.set_control("mouse:left", 1)
    app.step_once()
    app.input.move_pointer(slider.widget.edges(slider)[3] - 30, 700)
    app.step_once()
    app.input.set_control("mouse:left", 0)
    app.input.move_pointer(choice.widget.control_box(choice).x + 5, choice.box.center[1])
    game.tap("mouse:left")
    app.input.move_pointer(choice.box.right + 10, choice.box.center[1])
    game.tap("mouse:left")
    recorder.save(tmp_path / "shop.replay")

    playback = Playback(Replay.load(tmp_path / "shop.replay"), shop(again := []))
    playback.language = languages[1]
    assert playback.verify() is None
    assert (done[0], done[-1], len(done) >= 4) == ("Sell", 1, True)
    assert again == done


def options_in_play(done):
    """In a long language, the first list holds fewer rows and the last one scrolls."""

    def content(tick):
        settings, story = Settings.of(tick.app), " ".join([tr("Keep")] * 8)
        wares = [(Label(story), Button(tr("Buy"), partial(done.append, n))) for n in range(6)]
        rows = [*settings.rows(), Button("Saves", partial(done.append, "saves"))]
        rows += [Rebind(settings.keymap, action) for action in settings.keymap.titles]
        lists = [each for ware in wares for each in ware], rows, [Label(story)] * 4
        return Row([ScrollList(each) for each in lists], width=1200, height=360)

    (scene := Scene()).add_plugin(UIPlugin(content, on_back=partial(done.append, "back")))
    return scene


def set_up(app, done, language=None):
    settings = Settings(app, volumes=())
    if language:
        settings.add("name", "Ada")
        settings.add_action("honk", "key:h", title="Honk")
        settings.add_languages([language])
        settings["language"] = language.code
    settings.add("pace", 0.5, apply=done.append)
    settings.add("aim", False, apply=done.append)


@pytest.mark.parametrize("seed", range(2))
def test_any_input_does_the_same_with_other_rows_in_another_language(tmp_path, long, seed):
    chance, (own, viewers) = random.Random(seed), [None, long][:: 1 if seed % 2 else -1]
    keys = ["up", "down", "down", "left", "right", "enter", "tab", "page_down", "backspace"]
    controls = [*(f"key:{each}" for each in keys), "pad:a", "pad:b", "mouse:wheel_down"]
    app, scene = App(), options_in_play(done := [])
    set_up(app, done, own)
    recorder = Recorder(app, scene)
    app.push(scene)
    for _ in range(150):
        if chance.random() < 0.2:
            app.input.move_pointer(chance.uniform(40, 1240), chance.uniform(180, 540))
            app.input.set_control("mouse:left", chance.random() < 0.6)
        for control in chance.sample(controls, chance.choice([1, 1, 2])):
            app.input.set_control(control, 1)
            app.input.set_control(control, 0)
        app.frame(0.1)
    recorder.save(tmp_path / "a.replay")

    playback = Playback(Replay.load(tmp_path / "a.replay"), options_in_play(again := []))
    set_up(playback, again, viewers)
    assert playback.verify() is None
    assert len(done) > 10
    assert again == done
