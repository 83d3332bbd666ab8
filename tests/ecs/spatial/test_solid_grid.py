import numpy as np
import pytest

from ecs import Scene
from ecs.saves import SaveFormat
from ecs.spatial.solid_grid import CEILING, FLOOR, PLATFORM, Cell, SolidGrid, cell_shape


def scene_with(grid):
    scene = Scene()
    scene.world.add_resource(grid)
    return scene


def flat_level(side):
    cells = np.zeros((side, side), bool)
    cells[-1] = True
    return SolidGrid(cells, 16)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_text_is_read_without_its_indentation_and_may_be_ragged(newline):
    text = "\n    P/-\\\n    #h\n    ".replace("\n", newline)
    grid = SolidGrid.from_text(text, 8, legend={"h": Cell.slope(0.5, 0.5)})
    assert grid.cells.tolist() == [
        [Cell.EMPTY, Cell.slope(0, 1), Cell.ONE_WAY, Cell.slope(1, 0)],
        [Cell.SOLID, Cell.slope(0.5, 0.5), Cell.EMPTY, Cell.EMPTY],
    ]


def test_a_cell_keeps_its_shape():
    assert cell_shape(Cell.slope(1 / 3, 2 / 3)) == (FLOOR, 1 / 3, 2 / 3)
    assert cell_shape(Cell.slope(1, 0, ceiling=True)) == (CEILING, 1, 0)
    assert cell_shape(Cell.slope(0.5, 0.5, one_way=True)) == (PLATFORM, 0.5, 0.5)
    assert (Cell.slope(0, 0), Cell.slope(1, 1)) == (Cell.EMPTY, Cell.SOLID)


def test_points_and_cells_follow_the_origin_and_the_cell_size():
    grid = SolidGrid([[0, 1]], (10, 4), origin=(-10, 2))
    assert (grid.columns, grid.rows) == (2, 1)
    assert grid.cell_at(0, 2) == (1, 0)
    assert grid.cell_at(-11, 1) == (-1, -1)
    assert grid.center_of(1, 0) == (5, 4)
    assert grid[1, 0] == Cell.SOLID
    assert grid[-1, 0] == Cell.EMPTY


def test_the_version_and_the_digest_follow_the_cells_and_not_their_history():
    grid = flat_level(4)
    world = scene_with(grid).world
    before = grid.version, world.digest()
    grid[1, 1] = Cell.SOLID
    assert grid.cells[1, 1] == Cell.SOLID
    grid[1, 1] = Cell.ONE_WAY
    assert grid.cells[1, 1] == Cell.ONE_WAY
    assert grid.version != before[0]
    assert world.digest() != before[1]
    grid[1, 1] = Cell.EMPTY
    assert (grid.version, world.digest()) == before
    assert scene_with(flat_level(5)).world.digest() != before[1]


def test_changes_are_restored_and_saved(tmp_path):
    scene = scene_with(grid := flat_level(4))
    grid[0, 3] = Cell.EMPTY
    snapshot, cells, digest = scene.snapshot(), grid.cells.copy(), scene.world.digest()
    SaveFormat("game").write(scene, tmp_path / "slot")
    grid[2, 2] = Cell.SOLID
    scene.restore(snapshot)
    SaveFormat("game").read(tmp_path / "slot").load(loaded := Scene())
    for world in scene.world, loaded.world:
        assert (world.resource(SolidGrid).cells == cells).all()
        assert world.digest() == digest


def test_a_large_grid_makes_snapshots_and_saves_no_larger(tmp_path):
    small, large = scene_with(flat_level(20)), scene_with(flat_level(2000))
    assert large.snapshot().nbytes < 2 * small.snapshot().nbytes
    SaveFormat("game").write(large, tmp_path / "slot")
    assert (tmp_path / "slot").stat().st_size < 4000


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SolidGrid([[7]], 16), "7 is not Cell.EMPTY"),
        (lambda: SolidGrid([[-1]], 16), "-1 is not Cell.EMPTY"),
        (lambda: SolidGrid([1, 0], 16), "rows of numbers"),
        (lambda: SolidGrid(["##"], 16), "from_text"),
        (lambda: SolidGrid([[1]], 0), "cell_size"),
        (lambda: SolidGrid(np.broadcast_to(0, (10**5, 10**5)), 16), "at most"),
        (lambda: Cell.slope(0, 16), "from 0 to 1"),
        (lambda: flat_level(2).__setitem__((2, 0), Cell.SOLID), "outside"),
        (lambda: flat_level(2).__setitem__((0, 0), 9), "9 is not"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=message):
        make()
