import math

import numpy as np
import pytest

from ecs import Collider, Position, World
from ecs.spatial import Cell, SolidGrid
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.rays import RayHit, raycast, raycast_batch

HALF = math.sqrt(0.5)


def level(*rows, **options):
    world = World()
    world.add_resource(SolidGrid.from_text(rows, 10, **options))
    return world


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ((5, -50), (5, 50), (5, 10, 0, -1, 60, None, (0, 1))),
        ((-9, 15), (50, 15), (0, 15, -1, 0, 9, None, (0, 1))),
        ((5, 99), (5, 0), (5, 20, 0, 1, 79, None, (0, 1))),
        ((10, 0), (10, 10), (10, 10, 0, -1, 10, None, (1, 1))),  # down a seam, and just reaching
        ((5, 10), (5, 11), (5, 10, 0, -1, 0, None, (0, 1))),  # from the surface
        ((5, 15), (5, 0), (5, 15, 0, 0, 0, None, (0, 1))),  # from inside
        ((5, 15), (5, 15), (5, 15, 0, 0, 0, None, (0, 1))),
        ((0, 7), (50, 7), (23, 7, -HALF, -HALF, 23, None, (2, 0))),
        ((50, 7), (0, 7), (30, 7, 1, 0, 20, None, (2, 0))),  # the slope's back
        ((35, 0), (35, 50), (35, 10, 0, -1, 10, None, (3, 1))),
        ((35, 50), (35, 0), None),  # up through a one-way cell
        ((35, 12), (35, 50), None),
        ((5, 10), (5, 0), None),  # away from the surface
        ((-5, 10), (19, 10), None),  # along it
        ((21, 9), (29, 1), None),
        ((5, 5), (5, 5), None),
        ((-1e9, -5), (1e9, -5), None),
    ],
)
def test_rays_at_cells(start, end, expected):
    hit = raycast(level("../.", "###-"), start, end)
    if expected is None:
        assert hit is None
    else:
        assert (hit.x, hit.y, hit.normal_x, hit.normal_y, hit.distance) == pytest.approx(
            expected[:5]
        )
        assert (hit.entity, hit.cell) == expected[5:]


@pytest.mark.parametrize(("rows", "start"), [((".#", "#."), (5, 5)), (("#.", ".#"), (15, 5))])
def test_no_ray_slips_between_cells_that_meet_at_a_corner(rows, start):
    world, end = level(*rows), (20 - start[0], 15)
    assert raycast(world, start, end).x == raycast(world, end, start).x == 10


@pytest.mark.parametrize("start", [(5, 5), (10, 10), (5, 15)])
def test_a_seam_has_the_normal_of_its_surface(start):
    end = (20, 20) if start[1] <= 10 else (20, 0)
    wall, floor = (
        raycast(level(".#", ".#"), start, end),
        raycast(level("..", "##"), start[::-1], end[::-1]),
    )
    assert (wall.normal_x, wall.normal_y) == (floor.normal_y, floor.normal_x) == (-1, 0)


def test_a_ray_hits_walls_and_only_the_layers_that_it_asks_for():
    world = level("......#")
    me = world.spawn(Position(0, 5), Body(4, 4), Collider(3))
    body = world.spawn(Position(20, 5), Body(4, 4, layer=2))
    ball = world.spawn(Position(34, 8), Collider(5))
    solid = world.spawn(Position(50, 5), Solid(4, 4))
    ray = world, world.get(me, Position), (100, 5)
    assert raycast(*ray) == RayHit(48, 5, -1, 0, 48, solid, None)
    assert raycast(*ray, ignore=solid) == RayHit(60, 5, -1, 0, 60, None, (6, 0))
    assert raycast(*ray, hits=3).entity == body
    hit = raycast(*ray, hits=1)
    assert (hit.entity, hit.x, hit.normal_x, hit.normal_y) == pytest.approx((ball, 30, -0.8, -0.6))
    assert raycast(world, (50, 5), (0, 5)) == RayHit(50, 5, 0, 0, 0, solid, None)


def test_solids_act_as_cells_do():
    world = World()
    _, right = (world.spawn(Position(x, 15), Solid(10, 10, one_way=True)) for x in (5, 15))
    assert raycast(world, (10, 0), (10, 50)) == RayHit(10, 10, 0, -1, 10, right, None)
    for start, end in [((5, 50), (5, 0)), ((-9, 15), (50, 15)), ((5, 12), (5, 50))]:
        assert raycast(world, start, end) is None
    world.get(right, Solid).one_way = False
    assert raycast(world, (-9, 10), (50, 10)) is raycast(world, (15, 10), (15, 0)) is None


def test_a_ray_sees_a_change_at_once():
    world = level("..")
    world.resource(SolidGrid)[1, 0] = Cell.SOLID
    assert raycast(world, (0, 5), (50, 5)).x == 10
    solid = world.spawn(Position(5, 5), Solid(2, 2))
    assert raycast(world, (0, 5), (50, 5)).x == 4
    world.despawn(solid)
    assert raycast_batch(world, (0, 5), (50, 5)).x == [10]


SLOPES = [(0, 1, False), (0.75, 0.25, False), (0.5, 0.5, False), (1, 0, True), (0.25, 0.5, True)]


def scattered(seed, colliders):
    """A world, and a function that says which points are in something."""
    rng, world, shapes = (
        np.random.default_rng(seed),
        World(),
        [(0, 0, False), (1, 1, False), *SLOPES],
    )
    picks = rng.choice(len(shapes), (6, 9), p=[0.76] + [0.04] * 6)
    cells = np.array([Cell.slope(left, right, ceiling=top) for left, right, top in shapes])[picks]
    world.add_resource(SolidGrid(cells, (12, 20), origin=(-8, -4)))
    boxes, balls = rng.uniform(0, 100, (4, 2)), rng.uniform(0, 100, (colliders, 2))
    for index, at in enumerate(boxes):
        world.spawn(Position(*at), (Body if index % 2 else Solid)(8, 6))
    for at in balls:
        world.spawn(Position(*at), Collider(2))

    def is_filled(x, y):
        (column, u), (row, v) = np.divmod((x + 8) / 12, 1), np.divmod((y + 4) / 20, 1)
        pick = np.pad(picks, 9)[row.astype(int) + 9, column.astype(int) + 9]
        left, right, top = np.array(shapes)[pick].T
        filled = np.where(top, v, 1 - v) < left + (right - left) * u
        for at in boxes:
            filled |= (abs(x - at[0]) < 4) & (abs(y - at[1]) < 3)
        for at in balls:
            filled |= np.hypot(x - at[0], y - at[1]) < 2
        return filled

    return world, is_filled


@pytest.mark.parametrize("seed", range(4))
def test_rays_stop_where_small_steps_would(seed):
    world, is_filled = scattered(seed, colliders=5)
    rays = np.random.default_rng(seed + 9).uniform(-20, 120, (4, 150))
    x, y, end_x, end_y = rays[:, ~is_filled(*rays[:2])]
    found = raycast_batch(world, (x, y), (end_x, end_y), hits=1)
    for share in np.linspace(0, 0.9999, 150):
        assert not is_filled(x + (found.x - x) * share, y + (found.y - y) * share).any()
    hit = found.hit
    assert 30 < hit.sum() < len(hit)
    at, out = (
        np.array([found.x, found.y])[:, hit],
        np.array([found.normal_x, found.normal_y])[:, hit],
    )
    assert is_filled(*(at - out * 1e-6)).all()
    assert not is_filled(*(at + out * 1e-6)).any()
    assert np.hypot(*out) == pytest.approx(1)
    assert found.distance == pytest.approx(np.hypot(found.x - x, found.y - y))


@pytest.mark.parametrize("switch", "01")
@pytest.mark.parametrize("colliders", [5, 70])
def test_a_batch_gives_the_bits_of_single_rays(monkeypatch, switch, colliders):
    if switch == "1":
        pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", switch)
    (world, _), rng = scattered(0, colliders), np.random.default_rng(5)
    world.spawn(Position(48, 48), Solid(40, 8, one_way=True))
    rays = np.hstack([rng.uniform(-20, 120, (4, 150)), rng.integers(-2, 12, (4, 250)) * 4])
    ignore = rng.choice(world.gather(Position).entities, 400)
    found = raycast_batch(world, tuple(rays[:2]), tuple(rays[2:]), hits=1, ignore=ignore)
    for ray, (x, y, *end) in enumerate(rays.T):
        numbers = (getattr(found, name)[ray] for name in RayHit.__match_args__[:5])
        cell = (found.column[ray], found.row[ray]) if found.row[ray] >= 0 else None
        expected = RayHit(*numbers, found.entity[ray] or None, cell) if found.hit[ray] else None
        assert raycast(world, (x, y), end, hits=1, ignore=ignore[ray]) == expected


def test_empty_worlds_and_batches():
    assert raycast(World(), (0, 0), (3, 4), hits=1) is None
    found = raycast_batch(World(), (0, 0), ([3], [4]), hits=1)
    assert (found.hit, found.x, found.distance, found.entity, found.row) == (False, 3, 5, 0, -1)
    assert len(raycast_batch(level("#"), ([], []), (0, 0)).hit) == 0


@pytest.mark.parametrize("cast", [raycast, raycast_batch])
def test_mistakes_are_named(cast):
    with pytest.raises(ValueError, match=r"end.* must be finite"):
        cast(World(), (0, 0), (math.inf, 0))
    with pytest.raises(TypeError, match="start must be a pair"):
        cast(World(), 3, (0, 0))
    with pytest.raises(TypeError, match="hits must be an integer"):
        cast(World(), (0, 0), (0, 0), hits=Solid)
