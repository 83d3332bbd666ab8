import pytest

from ecs import App
from ecs.testing import Harness
from ecs.ui import Menu


@pytest.fixture
def show():
    """Opens a menu of these rows in a new app, and runs its first frame."""

    def show(rows, size=(1280, 720), **options):
        app = App(size=size)
        app.push(Menu("Title", rows, **options))
        game = Harness(app)
        game.frames()
        return game

    return show
