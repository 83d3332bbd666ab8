import itertools
import math
from dataclasses import dataclass

import numpy as np
import pytest

from ecs import Position, Scene
from ecs.saves import SaveFormat
from ecs.spatial import Cell, FlowField, SolidGrid, find_path, flow_field

WALLED = ["..#..", "..#..", "....."]


@pytest.fixture(params=["0", "1"], ids=["python", "numba"])
def either(request, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", request.param)
    if request.param == "1":
        pytest.importorskip("numba")
    flow_field._recent.clear()


def random_level(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 8, 2)
    kinds = [Cell.EMPTY, Cell.ONE_WAY, Cell.SOLID, Cell.slope(0, 1)]
    cells = rng.choice(kinds, shape, p=[0.65, 0.1, 0.18, 0.07])
    grid = SolidGrid(cells, (16, rng.choice([16, 7])), origin=(-40, 3))
    costs = rng.choice([0.25, 1, 3.5, np.inf], shape, p=[0.2, 0.5, 0.25, 0.05])
    options = {"diagonal": seed % 3 > 0, "costs": costs if seed % 2 else None}
    places = list(itertools.product(range(grid.columns), range(grid.rows)))
    return grid, options, places, places[rng.integers(len(places))]


def step_cost(grid, a, b, diagonal, costs):
    def weight(cell):
        return math.inf if grid[cell] == Cell.SOLID else 1 if costs is None else costs[cell[::-1]]

    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    if max(across, down) != 1:
        return math.inf
    if across and down:
        sides = (a[0], b[1]), (b[0], a[1])
        if not diagonal or any(grid[s] > Cell.ONE_WAY or weight(s) == math.inf for s in sides):
            return math.inf
    return math.dist(grid.center_of(*a), grid.center_of(*b)) * (weight(a) + weight(b)) / 2


def oracle(grid, options, places, goal):
    """Relaxes every pair of cells until nothing changes."""
    steps = np.array([[step_cost(grid, a, b, **options) for b in places] for a in places])
    steps[:, [grid[b] > Cell.ONE_WAY and b != goal for b in places]] = np.inf
    costs = options["costs"]
    is_wall = grid[goal] == Cell.SOLID or (costs is not None and costs[goal[::-1]] == np.inf)
    best = np.array([0 if place == goal and not is_wall else np.inf for place in places])
    for _ in places:
        best = np.minimum(best, (steps + best).min(axis=1))
    return best


@pytest.mark.parametrize("seed", range(24))
def test_paths_and_fields_are_as_cheap_as_the_oracles(either, seed):
    grid, options, places, goal = random_level(seed)
    best, end = oracle(grid, options, places, goal), grid.center_of(*goal)
    field = FlowField(end, **options)
    centres = tuple(np.array([grid.center_of(*place) for place in places]).T)
    assert field.distances(grid, centres) == pytest.approx(best)
    for start, cost, x, y in zip(places, best, *field.directions(grid, centres), strict=True):
        path = find_path(grid, grid.center_of(*start), end, **options)
        if cost in (0, np.inf):
            assert (path, x, y) == (None if cost else [end], 0, 0)
            continue
        cells = [start, *(grid.cell_at(*point) for point in path)]
        walked = sum(step_cost(grid, a, b, **options) for a, b in itertools.pairwise(cells))
        assert (walked, path[-1]) == (pytest.approx(cost), end)
        ahead = start[0] + int(np.sign(x)), start[1] + int(np.sign(y))
        rest = best[places.index(ahead)]
        assert step_cost(grid, start, ahead, **options) + rest == pytest.approx(cost)
        assert math.hypot(x, y) == pytest.approx(1)


def test_ties_break_alike_with_and_without_numba(monkeypatch):
    pytest.importorskip("numba")
    rng, results = np.random.default_rng(1), []
    grid, crowd = SolidGrid(rng.random((40, 40)) < 0.15, 10), tuple(rng.uniform(0, 400, (2, 50)))
    grid[20, 20] = Cell.EMPTY
    for switch in "01":
        monkeypatch.setenv("HITSTOP_NUMBA", switch)
        flow_field._recent.clear()
        field = FlowField((205, 205))
        paths = [find_path(grid, start, field.goal) for start in zip(*crowd, strict=True)]
        arrays = *field.directions(grid, crowd), field.distances(grid, crowd)
        results.append((paths, np.array(arrays).tobytes()))
    assert results[0] == results[1]
    assert any(results[0][0])


def test_a_crowd_that_follows_the_field_arrives_without_entering_a_wall():
    grid, field = SolidGrid.from_text(WALLED, 10), FlowField(Position(41, 2))
    x, y = np.random.default_rng(0).uniform(0, 20, (2, 50))
    for _ in range(200):
        dx, dy = field.directions(grid, (x, y))
        x, y = x + dx / 2, y + dy / 2
        assert not grid.cells[(y // 10).astype(int), (x // 10).astype(int)].any()
    assert np.hypot(x - 41, y - 2).max() <= 0.5


def test_both_follow_changed_cells_and_a_field_follows_its_goal():
    grid, field = SolidGrid.from_text(WALLED, 10), FlowField((45, 5), diagonal=False)
    assert field.distances(grid, (5, 5)) == [80]
    grid[2, 2] = Cell.SOLID
    assert field.distances(grid, (5, 5)) == [np.inf]
    assert find_path(grid, (5, 5), (45, 5)) is None
    grid[2, 0] = Cell.EMPTY
    assert field.distances(grid, (5, 5)) == [40]
    assert len(find_path(grid, (5, 5), (45, 5))) == 4
    field.goal = Position(15, 5)
    assert field.distances(grid, (5, 5)) == [10]


def test_a_field_searches_once_for_each_cell_that_its_goal_is_in(monkeypatch):
    searches, search = [], flow_field.routes_to
    monkeypatch.setattr(flow_field, "routes_to", lambda *a: searches.append(a) or search(*a))
    flow_field._recent.clear()
    grid = SolidGrid.from_text(WALLED, 10)
    for x in range(20):
        FlowField((x, 5)).directions(grid, (45, 5))
    assert len(searches) == 2


def test_there_is_no_way_outside_the_grid_or_past_the_greatest_cost(either):
    grid = SolidGrid.from_text(["....."], 10)
    for outside in (-1, 5), (50, 5), (5, 1e50):
        assert find_path(grid, outside, (5, 5)) is find_path(grid, (5, 5), outside) is None
        assert FlowField(outside).directions(grid, (5, 5)) == (0, 0)
        assert FlowField((5, 5)).directions(grid, outside) == (0, 0)
    assert find_path(grid, (5, 5), (45, 5), max_cost=39) is None
    assert find_path(grid, (5, 5), (45, 5), max_cost=40)
    assert FlowField((5, 5), max_cost=10).distances(grid, ([15, 25], 5)).tolist() == [10, np.inf]
    assert FlowField((5, 5)).directions(grid, ([], []))[0].size == 0
    assert FlowField((5, 5)).distances(SolidGrid.from_text([], 10), (5, 5)) == [np.inf]


@dataclass
class Chase:
    field: FlowField


def test_a_field_in_a_resource_is_saved_without_its_arrays(tmp_path):
    scene, saves, costs = Scene(), SaveFormat("paths"), np.full((500, 500), 2.0)
    grid = scene.world.add_resource(SolidGrid(np.zeros((500, 500), bool), 10))
    chase = scene.world.add_resource(Chase(FlowField((5, 5), costs=costs, max_cost=100)))
    digest, snapshot = scene.world.digest(), scene.snapshot()
    assert chase.field.distances(grid, (25, 5)) == [40]
    assert scene.world.digest() == digest
    assert scene.snapshot().nbytes == snapshot.nbytes < 50_000
    saves.write(scene, tmp_path / "slot")
    saves.read(tmp_path / "slot").load(later := Scene())
    assert later.world.digest() == digest
    grid[1, 0] = Cell.SOLID
    assert chase.field.distances(grid, (25, 5)) == [80]
    scene.restore(snapshot)
    for world in scene.world, later.world:
        assert world.resource(Chase).field.distances(world.resource(SolidGrid), (25, 5)) == [40]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": (math.nan, 0)}, "goal must be finite"),
        ({"goal": 7}, "goal must be a pair"),
        ({"costs": [1, 2]}, "rows of numbers"),
        ({"costs": [[1, 0]]}, r"costs\[0, 1\] is 0"),
        ({"costs": [[1], [2]]}, "the grid's rows and columns"),
        ({"max_cost": math.nan}, "max_cost"),
    ],
)
def test_bad_arguments_are_named(options, message):
    grid, options = SolidGrid([[0, 0]], 10), {"goal": (15, 5), **options}
    with pytest.raises((TypeError, ValueError), match=message):
        find_path(grid, (5, 5), **options)
    with pytest.raises((TypeError, ValueError), match=message):
        FlowField(**options).directions(grid, (5, 5))
