"""What is asked for once a frame, from systems that do not run once a frame."""

import numpy as np
import pytest

from ecs import App, Clock, Phase, Scene, Sound, system
from ecs.testing import Harness

HUM = Sound("hum", np.zeros(9))


def game_of(function, phase=Phase.FIXED, fps=60):
    scene = Scene()
    scene.add_system(system(clock=Clock.SIM, phase=phase)(function))
    return Harness(scene, fps)


@pytest.mark.parametrize(
    "draw",
    [
        lambda tick: tick.canvas.text("a", 0, 0, screen=True),
        lambda tick: tick.canvas.circle(1e6, 0, 1),
        lambda tick: tick.app.canvas.vignette(),
        lambda tick: tick.canvas.invert(),
    ],
)
def test_drawing_in_a_step_or_a_command_names_the_phase_to_use(draw):
    with pytest.raises(RuntimeError, match=r"Phase\.RENDER"):
        game_of(draw).frames()
    game = game_of(draw, Phase.RENDER)
    game.scene.on_command(str, lambda tick, _: draw(tick))
    game.scene.command("go")
    with pytest.raises(RuntimeError, match=r"Phase\.RENDER"):
        game.frames()
    game.frames()


def test_a_step_may_read_the_canvas():
    sizes = []
    game_of(lambda tick: sizes.append(tick.canvas.size)).frames()
    assert sizes == [(1280, 720)]


@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.UPDATE])
def test_any_other_phase_draws_through_its_scenes_camera_and_over_those_below(phase):
    below = game_of(lambda tick: tick.canvas.text("below", 0, 0, layer=9), Phase.RENDER)
    above = Scene()
    above.add_system(system(clock=Clock.RAW, phase=phase)(lambda t: t.canvas.text("above", 0, 0)))
    above.camera.x = 40
    below.app.push(above)
    below.frames()
    assert [(it.text, it.x) for it in below.app.canvas.items()] == [("below", 640), ("above", 600)]


def volumes(game):
    return [loop.volumes for loop in game.app.playlist.loops.values()]


@pytest.mark.parametrize("fps", [30, 144, 1000])
def test_a_loop_from_a_step_is_steady_until_a_step_leaves_it_out(fps):
    game = game_of(lambda t: t.time.steps < 20 and t.audio.loop(HUM, clock=Clock.SIM), fps=fps)
    game.until(lambda: game.scene.time.steps)
    while game.scene.time.steps < 19:
        assert volumes(game) == [(1.0,)]
        game.frames()
    game.seconds(0.1)
    assert volumes(game) == []


@pytest.mark.parametrize(("clock", "volume"), [(Clock.SIM, 0.0), (Clock.RAW, 1.0)])
def test_a_loop_from_a_step_obeys_its_own_clock_and_ends_under_another_scene(clock, volume):
    game = game_of(lambda tick: tick.audio.loop(HUM, clock=clock))
    game.frames()
    with game.scene.time.pause():
        game.frames(2)
        assert volumes(game) == [(volume,)]
    game.app.push(Scene())
    game.frames()
    assert volumes(game) == []


def test_a_command_may_play_a_sound_but_not_keep_a_loop():
    app, scene = App(), Scene()
    scene.on_command(str, lambda tick, call: getattr(tick.audio, call)(HUM, clock=Clock.RAW))
    app.push(scene)
    scene.command("play")
    app.frame(0)
    assert len(app.playlist.plays) == 1
    scene.command("loop")
    with pytest.raises(RuntimeError, match=r"Phase\.UPDATE"):
        app.frame(0)


def test_text_is_not_read_in_a_step():
    with pytest.raises(RuntimeError, match=r"Phase\.INPUT"):
        game_of(lambda tick: tick.read_text()).frames()


def test_keys_type_and_press_nothing_only_while_a_system_reads_text():
    typed, pressed, field = [], [], [True]

    def read(tick):
        typed.extend(tick.read_text() if field else "")
        pressed.extend(tick.input.controls_pressed)

    game = game_of(read, Phase.INPUT)
    game.frames()
    game.tap("key:p")
    game.type("pé")
    game.tap("key:enter")
    assert (typed, pressed, game.app.input.wants_text) == (["p", "é"], ["key:enter"], True)
    field.clear()
    game.frames()
    game.tap("key:p")
    assert (pressed, game.app.input.wants_text) == (["key:enter", "key:p"], False)
