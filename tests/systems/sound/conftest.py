import pytest

from hitstop import Mission
from tests.systems.sound.ears import Ears


@pytest.fixture
def ears(stillfire):
    with Mission({"seed": 1}, content=stillfire) as mission:
        yield Ears(mission)
