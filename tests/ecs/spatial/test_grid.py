import doctest
from pathlib import Path

import numpy as np
import pytest

from ecs.spatial import Grid

pytestmark = pytest.mark.usefixtures("implementation")


def lists(arrays):
    return [array.tolist() for array in arrays]


def test_the_documented_examples_run():
    manual = Path(__file__).parents[3] / "docs/guide/spatial.md"
    result = doctest.testfile(str(manual), False)
    assert result.attempted
    assert not result.failed


def test_the_grid_keeps_its_own_copy():
    x = np.array([0.0, 50.0])
    grid = Grid(x, 0, 1)
    x += 1000
    assert len(grid) == 2
    assert lists(grid.overlaps(50, 0, 0)) == [[0], [1]]


@pytest.mark.parametrize("speed", [1e3, 1e9, 1e15, 1e30])
def test_nothing_tunnels(speed):
    grid = Grid(speed / 2, [0.9, 1.1], 0.5)
    assert lists(grid.sweep(0, 0, speed, 0, 0.5)) == [[0], [0], [pytest.approx(0.5, abs=1e-3)]]


def test_a_fast_item_hits_a_still_query():
    assert lists(Grid(-101, 0, 1, dx=400).sweep(0, 0, 0, 0, 0)) == [[0], [0], [0.25]]


def test_paths_that_cross_at_different_times_do_not_touch():
    assert lists(Grid(90, -10, 1, dy=100).sweep(0, 0, 100, 0, 1)) == [[], [], []]


@pytest.mark.parametrize("size", [5e-324, 1e-200, 1e-30, 1e59])
def test_extreme_sizes_raise_no_warning(size):
    x = np.arange(10).repeat(20) * size
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        grid = Grid(x, x, size, dx=-x)
        assert not grid.nearest(x, x)[1].any()
        assert lists(grid.sweep(0, 0, size, size, size, limit=1)) == [[0], [0], [0.0]]


@pytest.mark.parametrize("shape", ["disc", "lattice"])
@pytest.mark.parametrize("side", [150, 400])
def test_a_limit_does_not_make_a_crowd_drift(shape, side):
    if shape == "lattice":
        x, y = np.mgrid[:100, :100].reshape(2, -1) * side / 100
    else:
        angle, area = np.random.default_rng(1).random((2, 10_000))
        x, y = side * np.sqrt(area) * [np.cos(angle * 2 * np.pi), np.sin(angle * 2 * np.pi)]
    query, item = Grid(x, y, 12).neighbours(limit=6)
    push = np.array([x[query] - x[item], y[query] - y[item]])
    assert np.hypot(*(push / np.hypot(*push)).mean(axis=1)) < 0.015


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 9])
def test_a_few_circles_have_the_neighbours_that_cells_would_find(monkeypatch, limit):
    x = [0, 1, 2, 3, 100, 101, 200]  # four that all touch, a pair, and one alone
    without_cells = lists(Grid(x, 0, 5).neighbours(limit=limit))
    monkeypatch.setattr("ecs.spatial.grid._are_few", lambda circles, queries: False)
    assert without_cells == lists(Grid(x, 0, 5).neighbours(limit=limit))
    assert len(without_cells[0]) == 4 * min(limit, 3) + 2


def test_motion_does_not_change_the_sample_of_neighbours():
    x, y, dx = np.random.default_rng(2).uniform(0, 200, (3, 500))
    still, moving = Grid(x, y, 12), Grid(x, y, 12, dx=dx)
    assert lists(moving.neighbours(limit=2)) == lists(still.neighbours(limit=2))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, 1e200])
@pytest.mark.parametrize("name", ["x", "y", "radius", "dx", "dy"])
def test_a_bad_number_is_named(name, bad):
    arguments = {"x": 0, "y": 0, "radius": 1, "dx": 0, "dy": 0, name: [1, bad]}
    for call in Grid, Grid([], []).sweep:
        with pytest.raises(ValueError, match=f"^{name} must be finite.* at index 1"):
            call(**arguments)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Grid(0, 0, [1, -2]), ValueError, "radius must not be negative"),
        (lambda: Grid(0, 0).within(0, 0, -1), ValueError, "radius must not be negative"),
        (lambda: Grid([1, 2], [1, 2, 3]), ValueError, "x has 2, y has 3"),
        (lambda: Grid([[1, 2]], 0), ValueError, "x must be a scalar or a flat array"),
        (lambda: Grid(0, "1"), TypeError, "y must be a number"),
        (lambda: Grid(0, 0).neighbours(limit=-1), ValueError, "limit must not be negative"),
        (lambda: Grid(0, 0).neighbours(limit=1.5), TypeError, "limit must be an integer"),
        (lambda: Grid(0, 0).nearest(np.nan, 0), ValueError, "x must be finite"),
        (lambda: Grid(0, 0).nearest(0, 0, np.nan), ValueError, "max_distance must be zero or"),
        (lambda: Grid(0, 0).nearest(0, 0, -1), ValueError, "max_distance must be zero or"),
        (lambda: Grid(0, 0).nearest([0, 1], 0, [1, 2, 3]), ValueError, "max_distance has 3"),
    ],
)
def test_misuse_is_explained(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_one_point_broadcasts_over_max_distances():
    assert lists(Grid(3, 4).nearest(0, 0, [4, 5])) == [[-1, 0], [np.inf, 5.0]]


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32, ">f8"])
def test_any_array_works_without_compiling_again(implementation, dtype):
    x = np.arange(400).astype(dtype)[::-2]
    x.flags.writeable = False
    grid, everyone = Grid(x, x, 0.5, dx=x), list(range(200))
    assert lists(grid.overlaps(x, x, 0)) == [everyone, everyone]
    assert grid.sweep(x, x, x, 0, 0, limit=np.int8(1))[1].tolist() == everyone
    assert grid.nearest(x, x)[0].tolist() == everyone
    assert lists(grid.neighbours(limit=2)) == [[], []]
    if implementation == "numba":
        from ecs.spatial import kernels

        public = [value for name, value in vars(kernels).items() if not name.startswith("_")]
        assert {len(each.signatures) for each in public if hasattr(each, "signatures")} == {1}
