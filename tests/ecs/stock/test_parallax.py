import numpy as np
import pygame
import pytest

from ecs import App, CameraPlugin, Image, Parallax, Position, Scene
from ecs.draw.software import OffScreen

STRIPED = np.full((8, 20, 4), 255, np.uint8)
STRIPED[:, 0, 1:3] = 0


def picture(camera_x, *components):
    app, scene = App(size=(60, 40)), Scene()
    scene.add_plugin(CameraPlugin())
    scene.world.spawn(*components)
    scene.camera.x = camera_x
    app.push(scene)
    app.step_once()
    screen = OffScreen((60, 40))
    screen.draw(app.canvas)
    return pygame.surfarray.array3d(screen.surface)


@pytest.mark.parametrize(("camera_x", "first"), [(0, 0), (12, 17), (-4000, 0), (4008, 18)])
def test_it_scrolls_at_its_rate_and_repeats_across_the_view(camera_x, first):
    plane = Parallax(Image("striped", STRIPED, sharp=True), x=0.25)
    pixels = picture(camera_x, plane, Position(0, 10))
    assert np.flatnonzero(pixels[:, 30, 1] == 0).tolist() == [first, first + 20, first + 40]
    assert pixels[:, 26:34, 0].all()
    assert not pixels[:, :26].any()


def test_too_many_copies_are_refused():
    speck = Image("speck", STRIPED, density=1000)
    with pytest.raises(ValueError, match="copies of 'speck' would be in view"):
        picture(0, Parallax(speck, repeat_y=True))
