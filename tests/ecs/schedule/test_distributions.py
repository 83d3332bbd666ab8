"""A random stream's distributions are right, and the same on every machine and numpy."""

import copy
import hashlib
from dataclasses import dataclass

import numpy as np
import pytest

from ecs import Scene
from ecs.schedule import RandomStream
from ecs.schedule.randomness import RandomStreams


def stream():
    return RandomStream(np.random.PCG64(1))


def test_the_portable_draws_are_pinned():
    random = stream()
    draws = [
        *(random.uniform(-3, 7, 99), random.normal(1, 2, 99), random.exponential(3, 99)),
        *(random.lognormal(0, 1, 99), random.random(99), random.integers(-5, 10**12, 99)),
        *(random.integers(7, size=99), random.choice(3, 99, p=[0.2, 0.3, 0.5])),
        *(random.choice(50, 9, replace=False), random.permutation(99)),
    ]
    digest = hashlib.sha256(np.concatenate(draws).astype("<f8").tobytes()).hexdigest()
    assert digest[:16] == "629caf511c1db71e"


@pytest.mark.parametrize(
    ("name", "arguments", "mean", "deviation"),
    [
        ("uniform", (2, 8), 5, 3**0.5),
        ("normal", (2, 3), 2, 3),
        ("lognormal", (0, 0.5), 1.133, 0.604),
        ("exponential", (4,), 4, 4),
    ],
)
def test_a_distribution_has_its_mean_and_deviation(name, arguments, mean, deviation):
    draws = getattr(stream(), name)(*arguments, 50_000)
    assert (draws.mean(), draws.std()) == pytest.approx((mean, deviation), rel=0.03)


@pytest.mark.parametrize("name", ["uniform", "normal", "lognormal"])
@pytest.mark.parametrize(
    "arguments", [(), (0, np.float32(2)), (0, 1, 3), (0, 1, 0), (0, [1, 2]), (0, [1, 2], (3, 2))]
)
def test_results_have_the_types_and_shapes_of_numpys(name, arguments):
    ours, theirs = (getattr(each, name)(*arguments) for each in (stream(), np.random.default_rng()))
    assert (type(ours), np.shape(ours)) == (type(theirs), np.shape(theirs))


def test_a_batch_is_the_same_as_drawing_one_at_a_time():
    random, out = stream(), np.empty(40)
    assert stream().standard_normal(out=out) is out
    assert out.tolist() == [random.normal() for _ in range(40)]


def test_bad_parameters_are_refused():
    with pytest.raises(ValueError, match="scale"):
        stream().normal(0, [1, -1])
    with pytest.raises(ValueError, match="high - low"):
        stream().uniform(1, 0)
    with pytest.raises(OverflowError, match="finite"):
        stream().uniform(0, np.inf)


@dataclass
class Dice:
    portable: np.random.Generator
    plain: np.random.Generator


def test_a_kept_stream_stays_portable_and_shared_after_a_restore():
    scene = Scene(seed=1)
    dice = scene.world.add_resource(Dice(scene.random("dice"), np.random.default_rng(1)))
    snapshot = scene.snapshot()
    rolls = dice.portable.normal(), dice.plain.normal()
    scene.restore(snapshot)
    dice = scene.world.resource(Dice)
    assert dice.portable is scene.random("dice")
    assert copy.deepcopy(dice.portable).normal() == rolls[0]
    assert (dice.portable.normal(), dice.plain.normal()) == rolls


def test_a_stream_from_an_old_save_becomes_portable_and_keeps_its_place():
    streams = RandomStreams(0, {"old": np.random.Generator(np.random.PCG64(1))})
    assert streams.stream("old", cosmetic=False).normal() == stream().normal()
