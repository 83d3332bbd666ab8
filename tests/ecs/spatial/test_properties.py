"""Random scenes, checked against testing every pair and across the two implementations."""

from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from ecs.spatial import Grid, broad_phase, vectorised
from ecs.spatial.circles import pack

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
limits = st.sampled_from([None, 0, 1, 2, 6, 1000])


@st.composite
def scenes(draw):
    """Items and queries as rows of x, y, radius, dx, dy. Whole numbers make ties and grazes."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, height = (draw(st.sampled_from([300, 30, 5000, 0])) for _ in range(2))
    origin = draw(st.sampled_from([0, -1e6, 1e12]))
    whole = draw(st.booleans())

    def circles():
        count = draw(st.sampled_from([250, 120, 12, 3, 1, 0]))
        radius = draw(st.sampled_from([8, 1, 40, 0]))
        speed = draw(st.sampled_from([10, 0, 400]))
        low, high = [0, 0, 0, -speed, -speed], [width, height, radius, speed, speed]
        table = random.uniform(low, high, (count, 5)).T
        oddities = st.tuples(
            st.integers(0, 4), st.sampled_from([700, 1e5, 1e12]), st.sampled_from([1000, 20, 2])
        )
        for row, amount, every in draw(st.lists(oddities, max_size=3)):
            table[row, ::every] += amount if row == 2 else amount * random.choice([-1, 1])
        table[:2] += origin
        return table.round() if whole else table

    return circles(), circles()


def grid_of(items):
    return Grid(*items[:3], dx=items[3], dy=items[4])


def squared_distances(items, queries):
    return (items[0] - queries[0, :, None]) ** 2 + (items[1] - queries[1, :, None]) ** 2


def overlapping(items, queries):
    return squared_distances(items, queries) <= (items[2] + queries[2, :, None]) ** 2


def first_of_each(limit, query, *columns):
    kept = np.arange(len(query)) - query.searchsorted(query) < (np.inf if limit is None else limit)
    return [column[kept] for column in (query, *columns)]


def assert_same(actual, expected):
    for got, wanted in zip(actual, expected, strict=True):
        assert_array_equal(got, wanted, strict=True)


@seeded
@given(scenes(), limits)
def test_overlaps(implementation, scene, limit):
    items, queries = scene
    expected = first_of_each(limit, *overlapping(items, queries).nonzero())
    assert_same(grid_of(items).overlaps(*queries[:3], limit=limit), expected)


@seeded
@given(scenes(), limits)
def test_within(implementation, scene, limit):
    items, queries = scene
    inside = squared_distances(items, queries) <= queries[2, :, None] ** 2
    expected = first_of_each(limit, *inside.nonzero())
    assert_same(grid_of(items).within(*queries[:3], limit=limit), expected)


@seeded
@given(scenes(), limits)
def test_neighbours(implementation, scene, limit):
    items, _ = scene
    touching = overlapping(items, items) & ~np.eye(items.shape[1], dtype=bool)
    query, item = grid_of(items).neighbours(limit=limit)
    assert touching[query, item].all()
    assert (np.diff(query * 1000 + item) > 0).all()
    expected = touching.sum(axis=1).clip(0, limit)
    assert_array_equal(np.bincount(query, minlength=len(touching)), expected)
    assert_same(Grid(*items[:3]).neighbours(limit=limit), (query, item))


@seeded
@given(scenes(), limits)
def test_sweep(implementation, scene, limit):
    items, queries = scene
    x, y = items[:2, None] - queries[:2, :, None]
    dx, dy = queries[3:, :, None] - items[3:, None]
    reach = (items[2] + queries[2, :, None]) ** 2
    gap = x * x + y * y - reach
    with np.errstate(all="ignore"):
        root = np.sqrt((dx * dx + dy * dy) * reach - (x * dy - y * dx) ** 2)
        t = np.where(gap <= 0, 0.0, gap / (x * dx + y * dy + root))
    query, item = ((t >= 0) & (t <= 1)).nonzero()
    order = np.lexsort((item, t[query, item], query))
    expected = first_of_each(limit, query[order], item[order], t[query, item][order])
    found = grid_of(items).sweep(*queries[[0, 1, 3, 4, 2]], limit=limit)
    assert_same(found, expected)


@seeded
@given(st.integers(0, 2**32))
def test_sweep_agrees_with_exact_geometry(implementation, seed):
    random = np.random.default_rng(seed)
    items = random.integers([-12, -12, 0, -9, -9], [12, 12, 5, 9, 9], (30, 5))
    move_x, move_y = random.integers(-20, 20, 2).tolist()
    _, item, t = grid_of(items.T).sweep(0, 0, move_x, move_y, 1)
    times = dict(zip(item.tolist(), t.tolist(), strict=True))
    for index, (x, y, radius, dx, dy) in enumerate(items.tolist()):
        dx, dy = move_x - dx, move_y - dy
        closest = min(max(Fraction(x * dx + y * dy, dx * dx + dy * dy or 1), 0), 1)
        touches = (x - dx * closest) ** 2 + (y - dy * closest) ** 2 <= (radius + 1) ** 2
        assert (index in times) == touches
        if touches and x * x + y * y > (radius + 1) ** 2:
            when = times[index]
            assert when <= closest + 1e-12
            assert np.hypot(x - dx * when, y - dy * when) == pytest.approx(radius + 1)


@seeded
@given(scenes(), st.sampled_from([np.inf, 0, 5, 200, "each"]))
def test_nearest(implementation, scene, max_distance):
    items, queries = scene
    max_distance = queries[2] if max_distance == "each" else max_distance
    distances = np.sqrt(squared_distances(items, queries))
    distances[distances > np.reshape(max_distance, (-1, 1))] = np.inf
    distances = np.column_stack([np.full(len(distances), np.inf), distances])
    expected = distances.argmin(axis=1) - 1, distances.min(axis=1)
    assert_same(grid_of(items).nearest(*queries[:2], max_distance), expected)


@seeded
@given(scenes(), limits, st.sampled_from([broad_phase.CHUNK, 100]))
def test_the_implementations_agree_to_the_bit(monkeypatch, scene, limit, chunk):
    pytest.importorskip("numba")
    items, (x, y, radius, dx, dy) = scene
    monkeypatch.setattr(broad_phase, "CHUNK", chunk)

    def answers(numba):
        monkeypatch.setenv("HITSTOP_NUMBA", numba)
        grid = grid_of(items)
        arrays = [
            *grid.overlaps(x, y, radius, limit=limit),
            *grid.within(x, y, radius, limit=limit),
            *grid.neighbours(limit=limit),
            *grid.sweep(x, y, dx, dy, radius, limit=limit),
            *grid.nearest(x, y),
        ]
        return [(array.dtype, array.tobytes()) for array in arrays]

    assert answers("0") == answers("1")


@seeded
@given(scenes())
def test_the_implementations_choose_the_same_cells(scene):
    pytest.importorskip("numba")
    compiled = import_module("ecs.spatial.compiled")
    circles = pack(*np.hstack([*scene, np.zeros((5, 1))]))
    (layers, *arrays), (same_layers, *same_arrays) = (
        backend.sort_into_cells(circles) for backend in (compiled, vectorised)
    )
    assert layers == same_layers
    assert_same(arrays, same_arrays)
