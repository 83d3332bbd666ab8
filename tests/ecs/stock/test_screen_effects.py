import pytest

from ecs import Flash, Invert, Scene, ScreenEffectsPlugin, Shake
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
