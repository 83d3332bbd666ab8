import pytest

from hitstop import Mission
from tests.systems.sound.listener import Listener


@pytest.fixture
def listener(stillfire):
    with Mission({"seed": 1}, content=stillfire) as mission:
        yield Listener(mission)
