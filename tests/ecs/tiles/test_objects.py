"""Objects are read as Tiled shows them, and spawn entities."""

import json
import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pytest

from ecs import AnimationPlugin, Component, Entity, Position, Prefab, Sprite, Velocity
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.tiles import MapObject, TileMap, TileMapError, TileMapPlugin, Tiles
from tests.ecs.tiles.rig import (
    X,
    as_json,
    needs_tiled,
    noise,
    objects,
    props,
    scene_of,
    sheet,
    tag,
    tiles_of,
    write,
)


class Mood(IntEnum):
    CALM = 0
    ANGRY = 1


class Patrol(Component):
    speed: float = 1.0
    mood: Mood = Mood.CALM
    partner: Entity = 0


class Area(Component):
    w: float = 1.0
    h: float = 1.0


@dataclass(frozen=True)
class Route:
    points: tuple = ()
    goal: MapObject | None = None
    greeting: str = ""


def thing(id, *children, **attributes):
    return tag("object", *children, **{"id": id, "x": 0, "y": 0} | attributes)


def spawned(tmp_path, spawn, *things):
    scene = scene_of(write(tmp_path, sheet(), objects(*things)), spawn)
    entities = [tiles_of(scene).entity(each) for each in tiles_of(scene).map.objects]
    return scene.world, *entities


@pytest.fixture(params=["tmx", pytest.param("tmj", marks=needs_tiled)])
def load(request):
    return lambda file: TileMap.load(as_json(file) if request.param == "tmj" else file)


def test_shapes_are_placed_by_their_centres(tmp_path, load):
    things = objects(
        thing(1, x=10, y=20, width=8, height=4),
        thing(2, tag("ellipse"), x=10, y=20, width=8, height=4, rotation=90),
        thing(3, tag("point"), x=1.5, y=2),
        thing(4, tag("polyline", points="0,0 4,0 4,-3"), x=10, y=20, rotation=180),
        thing(5, gid=1 | X, x=10, y=20, width=32, height=16),
        thing(6, tag("text", "Ça va?\n  Oui"), width=2, height=2),
        offsetx=100,
    )
    found = load(write(tmp_path, sheet(), things)).objects
    assert [(each.shape, each.x, each.y, each.w, each.h) for each in found] == [
        ("rectangle", 114, 22, 8, 4),
        ("ellipse", 108, 24, 8, 4),
        ("point", 101.5, 2, 0, 0),
        ("polyline", 110, 20, 0, 0),
        ("tile", 126, 12, 32, 16),
        ("text", 101, 1, 2, 2),
    ]
    assert found[1].angle == math.pi / 2
    assert found[3].points == ((110, 20), (106, 20), (106, 23))
    assert found[4].tile.flip_x
    assert (found[5].text, found[5].layer) == ("Ça va?\n  Oui", "things")


def test_properties_have_their_types(tmp_path, load):
    plain = props(
        hp=3, speed=2.0, boss=False, code="007", tint=("color", "#ff102030"),
        song=("file", "music/a.ogg"), door=("object", 2), gone=("object", 9),
    )  # fmt: skip
    lines = tag("property", "one\ntwo", name="says")
    loot = tag("property", props(gold=5), name="loot", type="class")
    things = objects(thing(1, plain), thing(2, tag("properties", lines, loot)))
    tile_map = load(write(tmp_path, props(start=("object", 1)), things))
    first, second = tile_map.objects
    assert first.properties == {
        "hp": 3, "speed": 2, "boss": False, "code": "007", "tint": 0x102030,
        "song": tmp_path / "music/a.ogg", "door": second, "gone": None,
    }  # fmt: skip
    assert type(first.properties["speed"]) is float
    assert second.properties == {"says": "one\ntwo", "loot": {"gold": 5}}
    assert tile_map.properties["start"] is first


def test_an_object_inherits_from_its_template_and_its_tile(tmp_path, load):
    noise(tmp_path / "art/bats.png", 32, 16)
    tile = tag("tile", props(hp=1, wings=2, speed=1), id=1, type="bat")
    (tmp_path / "art/bats.tsx").write_text(sheet(tile, source="bats.png", name="bats"))
    template = tag("object", props(hp=2, speed=2), name="Bat", gid=2 | X, width=20, height=20)
    tileset = tag("tileset", firstgid=1, source="bats.tsx")
    (tmp_path / "art/bat.tx").write_text(tag("template", tileset, template))
    bat = thing(1, props(speed=3), template="art/bat.tx", x=5, y=30)
    listed = tag("tileset", firstgid=13, source="art/bats.tsx")
    (bat,) = load(write(tmp_path, sheet(), listed, tag("group", objects(bat)))).objects
    assert (bat.name, bat.class_name, bat.x, bat.y) == ("Bat", "bat", 15, 20)
    assert (bat.tile.tileset, bat.tile.id, bat.tile.flip_x) == ("bats", 1, True)
    assert bat.properties == {"wings": 2, "hp": 2, "speed": 3}


def test_an_xml_map_can_use_json_templates_and_tilesets_that_it_does_not_list(tmp_path):
    tileset = {"name": "extra", "image": "sheet.png", "tilewidth": 8, "tileheight": 8}
    (tmp_path / "extra.tsj").write_text(json.dumps(tileset))
    template = {
        "object": {"gid": 3, "class": "key"},
        "tileset": {"firstgid": 1, "source": "extra.tsj"},
    }
    (tmp_path / "key.tj").write_text(json.dumps(template))
    (key,) = TileMap.load(write(tmp_path, sheet(), objects(thing(1, template="key.tj")))).objects
    assert (key.class_name, key.tile.tileset, key.tile.id, key.w) == ("key", "extra", 2, 8)


def test_objects_that_share_an_id_are_both_spawned(tmp_path):
    twins = thing(1, type="a", x=1), thing(1, class_="a", x=2)
    world, *entities = spawned(tmp_path, {"a": Prefab("a")}, *twins)
    assert [world.get(each, Position).x for each in entities] == [1, 2]


def test_a_prefab_takes_an_objects_size_points_and_properties(tmp_path):
    guard = Prefab("guard", (Position(9, 9), Velocity(), Patrol(), Area(), Route()))
    settings = props(speed="40", mood="angry", greeting="12", unused=1, **{"Velocity.x": 3})
    world, first, second = spawned(
        tmp_path,
        {"guard": guard},
        thing(1, settings, type="guard", width=30, height=10),
        thing(2, tag("polyline", points="0,0 5,0"), name="guard", x=1),
    )
    kinds = Position, Velocity, Patrol, Area, Route
    assert [world.get(first, kind) for kind in kinds] == [
        Position(15, 5), Velocity(3, 0), Patrol(40, Mood.ANGRY), Area(30, 10), Route(greeting="12"),
    ]  # fmt: skip
    assert [world.get(second, kind) for kind in kinds] == [
        Position(1, 0), Velocity(), Patrol(), Area(), Route(((1, 0), (6, 0))),
    ]  # fmt: skip


def test_two_objects_can_refer_to_each_other_and_be_saved(tmp_path):
    things = (
        thing(id, props(partner=("object", 3 - id), goal=("object", 3 - id)), type="a", gid=id)
        for id in (1, 2)
    )
    file, spawn = (
        write(tmp_path, sheet(), objects(*things)),
        {"a": Prefab("a", (Patrol(), Route()))},
    )
    scene, later = scene_of(file, spawn), scene_of(file, spawn)
    Harness(scene).frames()
    SaveFormat("objects").write(scene, tmp_path / "slot.save")
    SaveFormat("objects").read(tmp_path / "slot.save").load(later)
    first, second = map(tiles_of(later).entity, tiles_of(later).map.objects)
    assert [later.world.get(each, Patrol).partner for each in (first, second)] == [second, first]
    assert later.world.get(first, Route).goal.id == tiles_of(later).object_of(second).id == 2
    assert later.world.digest() == scene.world.digest()


def test_a_function_finds_the_entities_that_its_object_refers_to(tmp_path):
    def lever(world, placed):
        door = placed.properties.get("next")
        return world.spawn(Patrol(partner=world.resource(Tiles).entity(door) if door else 0))

    chain = (thing(id, props(next=("object", id + 1)), type="lever") for id in range(1, 1500))
    world, *entities = spawned(tmp_path, {"lever": lever}, *chain)
    assert [world.get(each, Patrol).partner for each in entities] == [*entities[1:], 0]


def test_a_tile_object_brings_its_picture(tmp_path):
    standing = Prefab("tree", (Sprite(anchor_y=1, sort_by_y=True),))
    world, coin, twin, tree = spawned(
        tmp_path,
        {"coin": Prefab("coin"), "tree": standing},
        thing(1, type="coin", gid=2 | X, width=32, height=32),
        thing(2, type="coin", gid=2, width=32, height=32),
        thing(3, type="tree", gid=3, x=10, y=40),
    )
    sprite, art = world.get(coin, Sprite), noise(tmp_path / "sheet.png", 64, 48)
    assert np.array_equal(sprite.image.pixels, art[:16, 16:32])
    assert (sprite.image.size, sprite.flip_x) == ((32, 32), True)
    assert world.get(twin, Sprite).image is sprite.image
    assert np.array_equal(world.get(tree, Sprite).image.pixels, art[:16, 32:48])
    assert (world.get(tree, Position), world.get(tree, Sprite).sort_by_y) == (
        Position(18, 40),
        True,
    )


def test_an_animated_tile_object_plays_on_its_own_time(tmp_path):
    frames = tag("frame", tileid=1, duration=100), tag("frame", tileid=2, duration=500)
    coin = tag("tile", tag("animation", *frames), id=0, type="coin")
    file = write(tmp_path, sheet(coin), objects(thing(1, gid=1), thing(2, gid=1)))
    scene, art = scene_of(file, {"coin": Prefab("coin")}), noise(tmp_path / "sheet.png", 64, 48)
    scene.add_plugin(AnimationPlugin())
    frozen, free = map(tiles_of(scene).entity, tiles_of(scene).map.objects)
    game = Harness(scene)
    scene.time.freeze_entity_for(frozen, 1)
    game.seconds(0.2)
    assert np.array_equal(scene.world.get(frozen, Sprite).image.pixels, art[:16, 16:32])
    assert np.array_equal(scene.world.get(free, Sprite).image.pixels, art[:16, 32:48])


def test_an_unknown_class_is_an_error_unless_it_is_left_out(tmp_path):
    file = write(tmp_path, objects(thing(4, type="gaurd", name="Bob"), thing(5, name="marker")))
    with pytest.raises(TileMapError, match=r"'gaurd', of object 4 \('Bob'\); did you mean 'guard'"):
        TileMapPlugin(TileMap.load(file), {"guard": None})
    assert len(scene_of(file, {"gaurd": None}).world) == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"x": 1}, r"Position\.x or Velocity\.x"),
        ({"Patrol.sped": 1}, "did you mean 'speed'"),
        ({"speed": "fast"}, "speed must be a finite number"),
        ({"mood": "sad"}, "one of calm, angry"),
        ({"partner": ("object", 2)}, "object 2 has no entity"),
    ],
)
def test_a_property_that_does_not_fit_names_its_object(tmp_path, settings, message):
    spawn = {"a": Prefab("a", (Position(), Velocity(), Patrol()))}
    with pytest.raises(TileMapError, match=f"map.tmx: object 1: .*{message}"):
        spawned(tmp_path, spawn, thing(1, props(**settings), type="a"), thing(2))
