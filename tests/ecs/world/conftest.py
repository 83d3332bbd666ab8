import esper
import pytest

from ecs import App, Clock, Phase, Scene, system


@pytest.fixture(autouse=True)
def _default_esper_context():
    yield
    esper.switch_world("default")


@pytest.fixture
def scene():
    scene = Scene()
    yield scene
    scene.world.close()


@pytest.fixture
def world(scene):
    return scene.world


@pytest.fixture
def in_system(scene):
    """Calls a function of no arguments as a system of `scene`."""
    app = App()
    app.push(scene)

    def run(function):
        once = system(clock=Clock.RAW, phase=Phase.UPDATE)(lambda tick: function())
        scene.add_system(once)
        app.frame(1 / 60)
        scene.remove_system(once)

    return run


@pytest.fixture(params=["outside a system", "in a system"])
def anywhere(request, in_system):
    """A decorator that calls its function at once, in one test outside a system and in one in."""
    return in_system if request.param == "in a system" else lambda function: function()
