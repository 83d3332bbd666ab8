"""Scenes that would make a naive grid take quadratic memory or work."""

import tracemalloc

import numpy as np
import pytest

from ecs.spatial import Grid, broad_phase, vectorised
from ecs.spatial.circles import pack

COUNT = 20_000
X, Y = np.random.default_rng(0).uniform(0, 6000, (2, COUNT))
PILE = np.zeros(COUNT)
FIRST = np.arange(COUNT) == 0
ODD = np.arange(COUNT) % 2

SCENES = {
    "one far away": pack(X + FIRST * 1e12, Y - FIRST * 1e12, 4),
    "two crowds far apart": pack(X + ODD * 1e12, Y + ODD * 1e12, 4),
    "all far apart": pack(X * 1e12, Y * 1e12, 4),
    "one huge": pack(X, Y, 1 + FIRST * 1e9),
    "one very fast": pack(X, Y, 4, FIRST * 1e12, FIRST * 1e12),
    "in a line": pack(X * 100, 0, 4),
}


@pytest.fixture
def peak_megabytes(implementation):
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()


@pytest.mark.parametrize("name", SCENES)
def test_uneven_scenes_take_little_memory(peak_megabytes, name):
    x, y, radius, dx, dy = SCENES[name]
    grid = Grid(x, y, radius, dx=dx, dy=dy)
    assert len(grid.sweep(x, y, dx, dy, radius)[0]) >= COUNT
    assert len(grid.neighbours(limit=6)[0]) <= 6 * COUNT
    assert not grid.nearest(x, y)[1].any()
    assert peak_megabytes() < 25


@pytest.mark.parametrize("name", SCENES)
def test_uneven_scenes_give_few_candidates(name):
    cells = vectorised.sort_into_cells(SCENES[name])
    assert sum(chunk.length.sum() for chunk in broad_phase.spans(cells, SCENES[name])) < 20 * COUNT


def test_a_pile_takes_little_memory(peak_megabytes):
    grid, some = Grid(PILE, PILE, 12), PILE[:300]  # one array over these pairs would be 48 MB
    assert grid.overlaps(some, 0, 1, limit=2)[1].tolist() == [0, 1] * 300
    assert grid.within(some, 0, 1, limit=2)[1].tolist() == [0, 1] * 300
    assert grid.sweep(some - 20, 0, 40, 0, 1, limit=2)[1].tolist() == [0, 1] * 300
    assert grid.nearest(some, 1)[0].tolist() == [0] * 300
    assert len(grid.neighbours(limit=6)[0]) == 6 * COUNT
    assert peak_megabytes() < 25


def test_neighbours_in_a_pile_test_few_pairs(monkeypatch):
    tested = []

    def counting_expand(start, length):
        tested.append(length.sum())
        return broad_phase.expand(start, length)

    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    monkeypatch.setattr(vectorised, "expand", counting_expand)
    _, item = Grid(PILE, PILE, 12).neighbours(limit=6)
    assert 6 * COUNT <= sum(tested) < 20 * COUNT
    assert np.bincount(item).max() < 20
