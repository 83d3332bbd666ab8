import numpy as np
import pytest

from ecs import App, CameraBounds, Flash, Invert, Scene, ScreenEffectsPlugin, Shake, StockPlugins
from ecs.testing import Harness


@pytest.mark.parametrize("shake", [False, True])
@pytest.mark.parametrize("flashes", [False, True])
def test_the_app_says_what_the_player_allows(shake, flashes):
    scene = Scene()
    scene.add_plugin(ScreenEffectsPlugin())
    game = Harness(scene)
    game.app.shake, game.app.flashes = shake, flashes
    for event in Shake(9), Flash(), Invert(1):
        scene.send(event)
    game.frames()
    canvas = game.app.canvas
    assert (canvas.camera.x != 0, bool(canvas.items()), canvas.inverted) == (
        shake,
        flashes,
        flashes,
    )


def shaken_views(bounds, x, y, zoom=1):
    """The left, top, right and bottom of each frame's view, while a shake of 8 dies down."""
    app, scene = App(size=(320, 180)), Scene()
    scene.add_plugin(StockPlugins())
    scene.world.add_resource(bounds)
    app.push(scene)
    scene.camera.x, scene.camera.y, scene.camera.zoom = x, y, zoom
    scene.send(Shake(8))
    views, size = [], app.canvas.size
    for _ in range(30):
        app.frame(1 / 60)
        views.append(
            [*(camera := app.canvas.camera).to_world(0, 0, size), *camera.to_world(*size, size)]
        )
    assert app.canvas.camera == scene.camera
    return np.array(views)


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize(("x", "y"), [(0, 0), (999, 999), (163, 200), (300, 200)])
@pytest.mark.parametrize("size", [(600, 400), (600, 180), (324, 400), (320, 180)])
def test_a_shake_is_felt_and_shows_nothing_beyond_the_bounds(size, x, y, zoom):
    views = shaken_views(CameraBounds(0, 0, *size), x, y, zoom)
    assert views[:, :2].min() > -1e-9
    assert (views[:, 2:] < np.add(size, 1e-9)).all()
    assert np.ptp(views[:, :2] + views[:, 2:], axis=0).max() / 2 > 12


def test_a_map_that_is_smaller_than_the_view_shakes_within_it():
    views = shaken_views(CameraBounds(0, 0, 320, 176), 0, 0)
    assert (views[:, [0, 2]] == (0, 320)).all()
    assert (views[:, 1].min(), views[:, 1].max()) == pytest.approx((-4, 0), abs=0.2)
