"""What processors disagree on is no part of a checksum or a digest."""

from dataclasses import dataclass

import numpy as np
import pytest

from ecs import F32, Component, World
from ecs.replay.checksums import BY_FORMAT, state_digest, step_sum


class Gauge(Component):
    wide: float
    narrow: F32


@dataclass
class Readings:
    values: list[object]


def checks(value, *how):
    world = World()
    world.spawn(Gauge(value, value))
    arrays = np.array([value]), np.array([complex(1, value)])
    world.add_resource(Readings([value, np.float32(value), *arrays]))
    return step_sum(world, *how), state_digest(world, *how)


@pytest.mark.parametrize("value", [0.0, float("nan")])
def test_the_sign_of_a_zero_or_a_nan_does_not_count(value):
    assert checks(value) == checks(-value) != checks(1.0)


def test_a_replay_of_format_1_is_checked_as_it_was_recorded():
    assert checks(0.0, BY_FORMAT[1]) != checks(-0.0, BY_FORMAT[1])
