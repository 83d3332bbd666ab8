import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.draw.projection import View, interpolate, project

pytest.importorskip("numba")

ODD = [0.0, -0.0, math.nan, math.inf, -math.inf, 1e308, math.pi, -math.pi]
LENGTHS = st.sampled_from([1, 7, 256, 700])


def column(random, length):
    values = random.normal(0, 300, length)
    return np.where(random.random(length) < 0.1, random.choice(ODD, length), values)


def twins(function, *arguments):
    """The bytes of what numba and numpy give. All NaNs count as one."""
    results = []
    for switch in "10":
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HITSTOP_NUMBA", switch)
            arrays = function(*arguments)
        results.append([np.where(each != each, math.nan, each).tobytes() for each in arrays])
    return results


@given(st.integers(0, 2**32), LENGTHS, st.floats(0, 1))
def test_interpolation_is_the_same_to_the_last_bit(seed, length, behind):
    random = np.random.default_rng(seed)
    pose, old_pose = ([column(random, length) for _ in range(3)] for _ in range(2))
    compiled, vectorised = twins(interpolate, pose, old_pose, behind)
    assert compiled == vectorised


@given(st.integers(0, 2**32), LENGTHS, st.booleans(), st.floats(0.1, 10))
def test_projection_is_the_same_to_the_last_bit(seed, length, one_scale, zoom):
    random = np.random.default_rng(seed)
    radii, image = np.array([math.nan, 0.1, 0.7]), random.integers(3, size=length)
    x, y, scale = (column(random, each) for each in (length, length, 1 if one_scale else length))
    view = View(*random.normal(0, 100, 2), zoom, 320, 180)
    compiled, vectorised = twins(project, radii, image, x, y, scale, view)
    assert compiled == vectorised


@pytest.mark.parametrize("switch", "10")
@pytest.mark.parametrize("index", [-1, 1])
def test_an_index_beyond_the_images_is_named(canvas, block, monkeypatch, switch, index):
    monkeypatch.setenv("HITSTOP_NUMBA", switch)
    with pytest.raises(IndexError, match="over 1 images"):
        canvas.sprites([block()], [0] * 300 + [index], 0, 0)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32, ">f8"])
def test_any_array_reaches_the_kernels(canvas, block, dtype):
    x = np.arange(1, 9).astype(dtype)[::-2]
    x.flags.writeable = False
    canvas.sprites([block()], np.zeros(8, np.uint8)[::2], x, x, scale=x, previous=(x, 0, x))
    assert canvas.items()[0].x.tolist() == [8, 6, 4, 2]
