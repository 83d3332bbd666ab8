"""What makes a cell solid."""

import numpy as np
import pytest

from ecs import Body, BodyPlugin, Position, Prefab, Solid, Velocity
from ecs.spatial import Cell, SolidGrid
from ecs.testing import Harness
from tests.ecs.tiles.rig import (
    D,
    X,
    Y,
    layer,
    noise,
    objects,
    props,
    scene_of,
    sheet,
    tag,
    tiles_of,
    write,
)

SOLID, ONE_WAY, slope = Cell.SOLID, Cell.ONE_WAY, Cell.slope


def box(x, y, w, h, *children, **attributes):
    return tag("object", *children, x=x, y=y, width=w, height=h, **attributes)


def polygon(points, kind="polygon"):
    return tag("object", tag(kind, points=points), x=0, y=0)


def shaped(*shapes, id=0):
    return tag("tile", objects(*shapes), id=id)


def cells_of(scene):
    return scene.world.resource(SolidGrid).cells.tolist()


def grid(tmp_path, *children, size=(4, 1)):
    return cells_of(scene_of(write(tmp_path, *children, size=size)))


RAMP = polygon("0,16 16,0 16,16")


@pytest.mark.parametrize(
    ("shapes", "cell"),
    [
        ([box(0, 0, 16, 16)], SOLID),
        ([box(0.3, -0.4, 15.5, 17.5)], SOLID),  # drawn by hand
        ([box(0, 0, 8, 16), box(8, 0, 8, 16)], SOLID),
        ([box(16, 0, 16, 16, rotation=90)], SOLID),
        ([box(0, 0, 16, 16, tag("ellipse"))], SOLID),
        ([box(0, 8, 16, 8)], slope(0.5, 0.5)),
        ([box(0, 1, 16, 15)], slope(15 / 16, 15 / 16)),
        ([box(0, 0, 16, 4)], slope(0.25, 0.25, ceiling=True)),
        ([box(0, 0, 16, 4, props(one_way=True))], ONE_WAY),
        ([box(0, 0, 16, 16, props(solid=False))], 0),
        ([box(4, 4, 8, 8)], slope(0.75, 0.75)),
        ([RAMP], slope(0, 1)),
        ([polygon("-0.4,15.7 16.3,0.2 15.8,16.4")], slope(0, 1)),
        ([polygon("0,8 16,0 16,16 0,16")], slope(0.5, 1)),
        ([polygon("0,16 16,8 16,16")], slope(0, 0.5)),
        ([polygon("0,16 8,0 16,16")], SOLID),
        ([polygon("0,16 16,0", "polyline")], slope(0, 1)),
        ([polygon("0,0 16,0", "polyline")], SOLID),
        ([tag("object", tag("point"), x=8, y=8)], 0),
    ],
)
def test_a_tiles_collision_shapes(tmp_path, shapes, cell):
    gids = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    cells = grid(tmp_path, sheet(shaped(*shapes)), layer(gids), size=(3, 3))
    assert cells == (np.array(gids) * cell).tolist()


def test_a_slope_flips_with_its_tile(tmp_path):
    gids = [[1 | X, 1 | Y, 1 | X | Y, 1 | D | X, 2 | X]]
    tiles = sheet(shaped(RAMP), shaped(polygon("0,16 16,8 16,16"), id=1))
    assert grid(tmp_path, tiles, layer(gids), size=(5, 1)) == [
        [
            slope(1, 0),
            slope(0, 1, ceiling=True),
            slope(1, 0, ceiling=True),
            slope(1, 0),
            slope(0.5, 0),
        ]
    ]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [SOLID, ONE_WAY, slope(0, 1), 0, 0]),
        ({"solid": True}, [SOLID, ONE_WAY, slope(0, 1), 0, SOLID]),
        ({"solid": "True"}, [SOLID, ONE_WAY, slope(0, 1), 0, SOLID]),
        ({"solid": False}, [0] * 5),
        ({"one_way": True}, [ONE_WAY, ONE_WAY, slope(0, 1, one_way=True), 0, ONE_WAY]),
    ],
)
def test_properties_of_tiles_and_of_a_hidden_group(tmp_path, settings, expected):
    tiles = sheet(
        tag("tile", props(solid=True), id=0),
        tag("tile", props(one_way=True), id=1),
        shaped(RAMP, id=2),
        tag("tile", props(solid=False), objects(RAMP), id=3),
    )
    group = tag("group", props(**settings), layer([[1, 2, 3, 4, 5]]), visible=0)
    assert grid(tmp_path, tiles, group, size=(5, 1)) == [expected]


def test_the_fullest_of_several_layers_wins(tmp_path):
    tiles = sheet(
        shaped(box(0, 0, 16, 16)), shaped(RAMP, id=1), tag("tile", props(one_way=True), id=2)
    )
    layers = layer([[1, 2, 3, 0]]), layer([[2, 3, 1, 3]]), layer([[1] * 4], parallaxx=0.5)
    assert grid(tmp_path, tiles, *layers) == [[SOLID, slope(0, 1), SOLID, ONE_WAY]]


def test_a_layers_offset_moves_its_cells(tmp_path):
    moved = layer([[1, 0, 0, 1]], props(solid=True), offsetx=16)
    assert grid(tmp_path, sheet(), moved) == [[0, SOLID, 0, 0]]


def large(tmp_path):
    noise(tmp_path / "large.png", 64, 32)
    hill, trunk = shaped(polygon("0,32 32,0 32,32")), shaped(box(18, 16, 12, 16), id=1)
    return sheet(
        hill, trunk, source="large.png", tilewidth=32, tileheight=32, firstgid=13, name="large"
    )


def test_a_large_tile_fills_the_cells_under_its_shape(tmp_path):
    cells = grid(tmp_path, large(tmp_path), layer([[0] * 4, [13, 0, 14, 0]]), size=(4, 2))
    assert cells == [[0, slope(0, 1), 0, 0], [slope(0, 1), SOLID, 0, SOLID]]


def test_changed_cells_are_those_of_a_map_that_was_saved_so(tmp_path):
    tilesets = sheet(shaped(RAMP), tag("tile", props(solid=True), id=1)), large(tmp_path)
    random, gids = np.random.default_rng(3), np.zeros((2, 20, 20), int)

    def load():
        layers = layer(gids[0], name="0"), layer(gids[1], name="1", offsety=16)
        return scene_of(write(tmp_path, *tilesets, *layers, size=(20, 20)))

    scene = load()
    tiles = tiles_of(scene)
    choices = {0: None, 1 | X: tiles.map.tile(0).flipped(x=True), 2: tiles.map.tile(1)}
    choices |= {13: tiles.map.tile(0, "large"), 14: tiles.map.tile(1, "large")}
    for _ in range(150):
        at, (row, column) = random.integers(2), random.integers(13, 20, 2)
        gids[at, row, column] = gid = random.choice(list(choices))
        tiles.set(str(at), column, row, choices[gid])
    assert cells_of(scene) == cells_of(load())


def test_a_large_tile_that_a_snapshot_brings_is_removed_whole(tmp_path):
    file = write(tmp_path, large(tmp_path), layer(np.zeros((3, 4))))
    scene, later = scene_of(file), scene_of(file)
    tiles_of(scene).set("ground", 1, 2, tiles_of(scene).map.tile(0))
    later.restore(scene.snapshot())
    tiles_of(later).set("ground", 1, 2, None)
    assert not np.any(cells_of(later))


def test_shapes_on_a_solid_object_layer(tmp_path):
    shapes = objects(
        props(solid=True),
        box(-16, 48, 48, 16),
        box(32, 32, 32, 32, props(one_way=True)),
        polygon("0,0 16,0 16,32 32,32 32,48 0,48"),  # an L
        polygon("16,16 48,0 64,0", "polyline"),
        box(48, 16, 16, 16, props(solid=False)),
        box(3, 4, 10, 20),
    )
    scene = scene_of(write(tmp_path, shapes, size=(4, 4)))
    assert cells_of(scene) == [
        [SOLID, slope(0, 0.5), slope(0.5, 1), SOLID],
        [SOLID, 0, 0, 0],
        [SOLID, SOLID, ONE_WAY, ONE_WAY],
        [SOLID, SOLID, 0, 0],
    ]
    ((_, (at, solid)),) = scene.world.each(Position, Solid)
    assert (at.x, at.y, solid.w, solid.h, solid.one_way) == (8, 14, 10, 20, False)


def test_scenery_is_solid_where_its_tile_is(tmp_path):
    tree = tag("object", id=1, gid=1 | X, x=10, y=40, width=32, height=32)
    ghost = tag("object", props(solid=False), id=2, gid=1, x=0, y=0)
    scene = scene_of(write(tmp_path, sheet(shaped(box(2, 12, 4, 4))), objects(tree, ghost)))
    ((_, (at, solid)),) = scene.world.each(Position, Solid)
    assert (at.x, at.y, solid.w, solid.h) == (34, 36, 8, 8)


def test_a_body_walks_up_a_slope_and_falls_when_its_tile_is_dug_out(tmp_path, monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    ground = layer([[0, 0, 0, 2], [0, 1, 2, 2], [2, 2, 2, 2]], props(solid=True))
    start = objects(tag("object", tag("point"), id=1, name="hero", x=6, y=20))
    hero = Prefab("hero", (Velocity(60, 0), Body(8, 8, gravity=900)))
    scene = scene_of(write(tmp_path, sheet(shaped(RAMP)), ground, start), {"hero": hero})
    scene.add_plugin(BodyPlugin())
    game, at = Harness(scene), scene.world.get(tiles_of(scene).entity("hero"), Position)
    game.seconds(1)
    assert (at.x, at.y) == pytest.approx((44, 12))
    tiles_of(scene).set("ground", 2, 1, None)
    game.seconds(0.5)
    assert (at.x, at.y) == pytest.approx((44, 28))
