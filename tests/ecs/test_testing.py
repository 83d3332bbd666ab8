import pygame
import pytest

from ecs import App, Clock, Phase, Scene
from ecs.testing import Harness
from tests.ecs.rig import add, watch


@pytest.fixture
def game():
    game = Harness(Scene())
    game.app.input.bind("jump", "key:space")
    return game


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_second_is_sixty_steps_at_any_frame_rate(fps):
    game = Harness(Scene(), fps=fps)
    frames = watch(game.scene, clock=Clock.RAW)
    game.seconds(1)
    assert (len(frames), game.scene.time.steps) == (fps, 60)


def test_until_counts_frames_and_gives_up(game):
    assert game.until(lambda: True) == 0
    assert game.until(lambda: game.scene.time.steps == 7) == 7
    with pytest.raises(AssertionError, match=r"still false after 0\.5 s"):
        game.until(lambda: False, seconds=0.5)
    assert game.scene.time.steps == 37


@pytest.mark.parametrize("name", ["jump", "key:space"])
def test_an_input_is_an_action_or_a_control(game, name):
    seen = watch(game.scene, lambda tick: (tick.input.pressed("jump"), tick.input.held("jump")))
    with game.holding(name):
        game.frames(2)
    game.frames()
    game.tap(name)
    game.frames()
    assert seen == [(True, True), (False, True), (False, False), (True, True), (False, False)]


def test_a_bare_scene_takes_any_action():
    game = Harness(Scene())
    seen = watch(game.scene, lambda tick: (tick.input.value("lean"), tick.input.pointer))
    game.press("lean", 0.25)
    game.point(3, 4)
    game.frames()
    assert seen == [(0.25, (3, 4))]


def test_mistakes_are_named(game):
    with pytest.raises(ValueError, match="no action 'jmup' is bound; did you mean 'jump'"):
        game.tap("jmup")
    with pytest.raises(ValueError, match="did you mean 'key:space'"):
        game.tap("key:spcae")
    with pytest.raises(ValueError, match="seconds"):
        game.seconds(-1)
    with pytest.raises(TypeError, match="an App or a Scene"):
        Harness(App)
    with pytest.raises(LookupError, match="no scene"):
        _ = Harness(App()).world


def test_the_last_frame_can_be_read_and_saved(game, tmp_path):
    add(game.scene, lambda tick: tick.canvas.text("Hi", 0, 0), Clock.RAW, phase=Phase.RENDER)
    game.frames()
    game.screenshot(tmp_path / "frame.png")
    assert game.texts == ["Hi"]
    assert pygame.surfarray.array3d(pygame.image.load(tmp_path / "frame.png")).max() == 255
