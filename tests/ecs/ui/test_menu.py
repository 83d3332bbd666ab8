import random
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

from ecs import App, Clock, Phase, Scene, Sound, Tick, system
from ecs.draw.items import Text
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.ui import (
    Box,
    Button,
    Dialog,
    Feedback,
    Grid,
    Label,
    Menu,
    Options,
    Panel,
    Row,
    ScrollList,
    Slider,
    Space,
    TextField,
    Theme,
    Toggle,
    UIPlugin,
)
from ecs.ui.commands import COMMANDS


@dataclass
class Tally:
    jumps: int = 0
    shots: int = 0
    walked: float = 0.0
    gifts: int = 0


@dataclass
class Gift:
    pass


@system(clock=Clock.SIM)
def play(tick: Tick) -> None:
    tally = tick.world.resource(Tally)
    tally.jumps += tick.input.pressed("jump")
    tally.shots += tick.input.pressed("fire")
    tally.walked += tick.input.value("walk")


def give(tick, gift):
    tick.world.resource(Tally).gifts += 1


def level():
    scene = Scene()
    scene.world.add_resource(Tally())
    scene.add_system(play)
    scene.on_command(Gift, give)
    return scene


def playing(scene):
    app = App()
    app.input.bind("jump", "key:space", "pad:a")
    app.input.bind("fire", "key:x", "mouse:left")
    app.input.bind("walk", "key:down", "pad:lefty+")
    app.push(scene)
    return app, Harness(app), scene.world.resource(Tally)


def buttons(chosen, labels="ABC"):
    return {label: partial(chosen.append, label) for label in labels}


@pytest.mark.parametrize(
    ("down", "confirm"),
    [
        ("key:down", "key:enter"),
        ("key:s", "key:space"),
        ("key:tab", "key:keypad_enter"),
        ("pad:dpad_down", "pad:a"),
        ("pad:lefty+", "pad:a"),
    ],
)
def test_each_device_works_a_menu_with_no_bindings(show, down, confirm):
    game = show(buttons(chosen := []))
    for _ in range(4):
        game.tap(down)
        game.tap(confirm)
    assert chosen == ["B", "C", "A", "B"]


def test_a_mouse_that_lies_still_does_not_fight_the_keys(show):
    game = show(buttons(chosen := []))
    game.choose("C")
    game.tap("key:up")
    game.frames(2)
    assert (chosen, game.focus) == (["C"], "B")


def test_a_held_direction_repeats_and_stops_at_the_end(show):
    game = show(buttons([], "ABCDE"))
    with game.holding("key:down"):
        game.seconds(0.3)
        assert game.focus == "B"
        game.seconds(0.6)
        assert game.focus == "E"


def test_a_disabled_button_is_passed_over(show):
    game = show({"Continue": None, **buttons([])})
    assert game.focus == "A"
    game.tap("key:up")
    assert game.focus == "C"
    with pytest.raises(LookupError, match="'Continue' is disabled"):
        game.choose("Continue")
    with pytest.raises(LookupError, match="did you mean 'Continue'"):
        game.choose("Contnue")


def test_two_presses_in_one_frame_choose_once(show):
    game = show(buttons(chosen := []))
    game.press("key:enter")
    game.tap("pad:a")
    assert chosen == ["A"]


@pytest.mark.parametrize("back", ["key:escape", "pad:b", "pad:start", "mouse:back"])
def test_going_back_closes_only_a_menu_with_a_button_that_would(show, back):
    game = show(buttons([]))
    title = game.scene
    game.app.push(Menu("Inner", {"Back": game.app.pop}))
    game.frames()
    assert "Title" not in game.texts
    game.tap(back)
    game.tap(back)
    assert game.app.scenes == (title,)


def test_a_dialog_opens_on_its_last_answer_every_time(show):
    answers = []
    game = show({"Quit": Dialog("Sure?", "Really?", buttons(answers, ["Yes", "No"]))})
    for keys in ["key:left", "key:enter"], ["key:enter"], ["key:escape"]:
        game.choose("Quit")
        assert "Really?" in game.texts
        for key in keys:
            game.tap(key)
        assert len(game.app.scenes) == 1
    assert answers == ["Yes", "No", "No"]


def test_a_menu_takes_the_theme_of_the_one_below(show):
    game = show({"More": Dialog("Inner")}, theme=Theme(text=0x123456))
    game.choose("More")
    colors = {each.text: each.color for each in game.app.canvas.items() if isinstance(each, Text)}
    assert colors["Inner"] == 0x123456
    assert "OK" in colors


def test_feedback_is_sent_and_played(show):
    blip, heard = Sound("blip", np.zeros(10)), []
    theme = Theme(sounds={Feedback.MOVE: blip})
    game = show([Button("A"), Toggle("B")], theme=theme, on_back=lambda: None)

    @system(clock=Clock.RAW)
    def listen(tick: Tick) -> None:
        heard.extend(tick.read(Feedback))

    game.scene.add_system(listen)
    game.tap("key:enter")
    game.tap("key:down")
    assert [play.sound for play in game.app.playlist.plays] == [blip]
    game.tap("key:enter")
    game.tap("key:escape")
    assert heard == [Feedback.CHOOSE, Feedback.MOVE, Feedback.CHANGE, Feedback.BACK]


def test_the_games_own_actions_can_work_a_menu_and_count_once(show):
    game = show(buttons(chosen := []), actions={"fire": "confirm", "crouch": "down"})
    game.app.input.bind("fire", "key:x")
    game.app.input.bind("crouch", "key:down", "key:c")
    for key in "key:down", "key:x", "key:c", "key:x":
        game.tap(key)
    assert chosen == ["B", "C"]


def test_what_a_menu_over_a_running_game_uses_does_not_reach_it():
    app, game, tally = playing(level())
    app.push(Menu("Over", buttons(chosen := [])), pause_below=False)
    game.tap("key:space")
    game.press("pad:lefty+", 0.4)
    game.tap("key:down")
    game.choose("C")
    assert (chosen, tally) == (["A", "C"], Tally())
    game.tap("key:x")
    game.point(5, 5)
    game.tap("mouse:left")
    assert tally.shots == 2


def test_the_press_that_closes_a_menu_does_not_reach_the_game_but_the_next_does():
    app, game, tally = playing(level())
    app.push(Menu("Paused", {"Resume": app.pop}))
    with game.holding("pad:a"):
        game.frames()
        game.tap("key:space")
        game.frames(2)
    assert tally.jumps == 1


def test_only_the_menu_in_front_takes_a_press(show):
    game = show(buttons(chosen := []))
    game.app.push(Menu("Over", buttons(chosen, "XY")), pause_below=False)
    game.tap("key:enter")
    assert chosen == ["X"]


@pytest.mark.parametrize("covers", [False, True])
def test_a_game_under_a_menu_replays(tmp_path, covers):
    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def open_menu(tick: Tick) -> None:
        if tick.input.pressed("fire"):
            rows = {"Gift": partial(tick.scene.command, Gift()), "Close": tick.app.pop}
            tick.app.push(Menu("Over", rows), pause_below=covers)

    def with_menu():
        scene = level()
        scene.add_system(open_menu)
        return scene

    app, game, tally = playing(scene := with_menu())
    recorder = Recorder(app, scene, digest_every=1)
    for key in "key:space", "key:x", "key:space":
        game.tap(key)
    game.choose("Close")
    game.tap("key:space")
    assert (tally.jumps, tally.gifts) == (2, 1)
    recorder.save(tmp_path / "a.replay")
    assert Playback(Replay.load(tmp_path / "a.replay"), with_menu()).verify() is None


def test_widgets_in_a_scene_replay_with_their_repeats(tmp_path):
    def with_panel():
        scene = level()
        slider = Slider("Gifts", 0, lambda _: scene.command(Gift()), high=99, step=1)
        scene.add_plugin(UIPlugin(Panel([slider])))
        return scene

    app, game, tally = playing(scene := with_panel())
    recorder = Recorder(app, scene, digest_every=1)
    with game.holding("key:right"):
        game.seconds(0.6)
    assert tally.gifts > 2
    recorder.save(tmp_path / "a.replay")
    assert Playback(Replay.load(tmp_path / "a.replay"), with_panel()).verify() is None


@pytest.mark.parametrize(
    "plugin",
    [lambda: UIPlugin(Panel([Button("A")]), keys=False), lambda: UIPlugin(Label("Score"))],
)
def test_a_panel_that_needs_no_keys_leaves_them_to_the_game(plugin):
    _, game, tally = playing(scene := level())
    scene.add_plugin(plugin())
    scene.add_plugin(UIPlugin(lambda tick: None))
    game.frames()
    game.tap("key:space")
    assert tally.jumps == 1


def test_the_press_that_shows_widgets_does_not_also_close_them():
    app, game, _ = playing(scene := level())
    app.input.bind("pause", "key:escape")
    shown = []

    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def open_it(tick: Tick) -> None:
        if tick.input.pressed("pause"):
            shown.append(Button("Hello"))

    scene.add_system(open_it)
    scene.add_plugin(UIPlugin(lambda tick: shown, on_back=shown.clear))
    for is_shown in True, False, True:
        game.tap("key:escape")
        assert ("Hello" in game.texts) == is_shown


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Menu("T", {"Play": 3}), "the action of 'Play' must be a function"),
        (lambda: Menu("T", ["Play"]), "expected a widget"),
        (lambda: Menu("T", [], actions={"fire": "confrim"}), "did you mean 'confirm'"),
        (lambda: Dialog("T", "", {"Yes": "quit"}), "the action of 'Yes'"),
        (lambda: Theme(size=0), "size"),
        (lambda: Label(3), "shows strings"),
        (lambda: Slider("S", 0, low=1, high=1), "low must be less than high"),
    ],
)
def test_a_mistake_is_refused_where_it_is_written(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_a_scene_with_widgets_saves_and_rewinds_as_one_without(tmp_path):
    def play_out(*plugins):
        _, game, _ = playing(scene := level())
        for plugin in plugins:
            scene.add_plugin(plugin)
        game.tap("key:x")
        game.tap("key:enter")
        checkpoint = scene.snapshot()
        SaveFormat("Test").write(scene, tmp_path / "a.save")
        game.tap("key:x")
        scene.restore(checkpoint)
        SaveFormat("Test").read(tmp_path / "a.save").load(loaded := level())
        return scene.world.digest(), loaded.world.digest()

    assert play_out(UIPlugin(Toggle("A"))) == play_out()


@pytest.mark.parametrize("size", [(1280, 720), (320, 180), (64, 48)])
def test_no_run_of_presses_breaks_a_menu_or_traps_the_player(show, size):
    chance, letters = random.Random(size[0]), list("abcdefghijkl")
    controls = [*COMMANDS, *(f"mouse:{b}" for b in ("left", "right", "wheel_up", "wheel_down"))]

    def rows():
        grid = Grid([Button(each, partial(letters.remove, each)) for each in letters], 4)
        return [field, grid, lines, Button("More", partial(game.app.push, Options()))]

    field, lines = TextField("Name"), ScrollList(range(40), lambda n: Label("word " * (n % 12)))
    game = show([], size)
    game.app.input.bind("jump", "key:space")
    root, game.scene.rows = game.scene, rows
    for _ in range(120):
        game.point(*(chance.gauss(side / 2, side / 6) for side in size))
        for control in chance.sample(controls, 3):
            game.press(control)
            if chance.random() < 0.8:
                game.release(control)
        game.type(chance.choice(["", "e", "\u0301", " "]))
    game.app.input.release_all()
    for _ in range(5):
        game.tap("key:escape")
    assert game.app.scenes == (root,)
    assert "Title" in [node.label for node in root.ui.nodes]


def test_a_pixel_art_replay_lays_its_widgets_out_as_they_were(tmp_path):
    def with_button():
        scene = level()
        row = Row(
            [Label("m" * 30), Button("Gift", partial(scene.command, Gift())), Space(grow=True)]
        )
        row.at = Box(0, 0, 320, 20)
        scene.add_plugin(UIPlugin(row))
        return scene

    app = App(size=(320, 180), pixel_art=True)
    recorder = Recorder(app, scene := with_button(), digest_every=1)
    app.push(scene)
    Harness(app).choose("Gift")
    recorder.save(tmp_path / "a.replay")
    assert Playback(Replay.load(tmp_path / "a.replay"), again := with_button()).verify() is None
    assert again.world.resource(Tally).gifts == 1
