"""Stillfire on each renderer, and how it starts."""

from contextlib import closing

import pygame
import pytest

from bench.starting import first_frame
from components.rewards import Card
from ecs.draw.gpu import GpuRenderer
from hitstop import Mission
from tests.systems.menus.player import Player
from tests.virtual_display import mesa_context, rgb, software_picture, worst_patch

SIZE = 640, 360


@pytest.fixture
def context():
    with mesa_context() as context:
        yield context


@pytest.fixture
def compare(context):
    with closing(GpuRenderer(context)) as renderer:

        def check(canvas):
            ours, theirs = rgb(renderer.picture(canvas, SIZE)), software_picture(canvas, SIZE)
            assert context.error == "GL_NO_ERROR"
            assert abs(ours - theirs).mean() < 3 < ours.mean()
            assert worst_patch(ours, theirs, 20) < 16
            assert renderer._stats.uploads == 1
            assert renderer._stats.draw_calls <= 6

        yield check


def test_the_title_looks_the_same_on_the_gpu(stillfire, compare, tmp_path):
    player = Player(stillfire, tmp_path, title=True)
    player.run(15, dt=0.1)
    compare(player.app.canvas)


def test_a_fight_and_its_cards_look_the_same_on_the_gpu(compare):
    with Mission({"seed": 1, "knobs": {"enemy_count": 4, "xp": 9}}, autopilot=True) as mission:
        while not len(mission.scene.world.gather(Card)):
            mission.frame(0.1)
        compare(mission.app.canvas)
        for _ in range(8):
            mission.frame(0.1)
        compare(mission.app.canvas)


@pytest.mark.usefixtures("context")
def test_a_screenshot_is_taken_by_the_renderer_that_was_asked_for(hitstop, monkeypatch, tmp_path):
    taken, screenshot = [], GpuRenderer.screenshot
    monkeypatch.setattr(GpuRenderer, "screenshot", lambda *given: taken.append(screenshot(*given)))
    result = hitstop("--renderer", "gpu", "play", "--screenshot", tmp_path / "a.png")
    assert (result.exit_code, len(taken)) == (0, 1)
    assert pygame.image.load(tmp_path / "a.png").size == (1280, 720)


@pytest.mark.parametrize(
    "game",
    [["game"], ["hitstop"], ["hitstop", "play", "--seed", "1"], ["hitstop", "sandbox"]],
    ids=["starter", "title", "run", "sandbox"],
)
def test_the_first_frame_is_shown_before_numba_is_imported(game, tmp_path):
    assert not first_frame(game, tmp_path).has_numba
