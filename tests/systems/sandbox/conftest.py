import pytest

from ecs.testing import Harness
from hitstop import Mission


@pytest.fixture
def mission(stillfire):
    """An unarmed ship in empty space, with no picture."""
    definition = {"seed": 1, "weapons": [], "chests": [], "knobs": {"terrain": 0}}
    with Mission(definition, content=stillfire, sandbox=True, picture=False) as mission:
        yield mission


@pytest.fixture
def sandbox(mission):
    return mission.sandbox


@pytest.fixture
def world(mission):
    return mission.scene.world


@pytest.fixture
def game(mission):
    return Harness(mission.app)
