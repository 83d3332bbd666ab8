import shutil
from pathlib import Path

import pytest

from ecs import (
    CameraBounds,
    CameraTarget,
    Clock,
    Component,
    Entity,
    LocalTransform,
    Position,
    Prefab,
    Scene,
    SolidGrid,
    StockPlugins,
    system,
)
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.tiles import TileMap, TileMapPlugin, Tiles, change_map

ASSETS = Path(__file__).parents[3] / "docs/assets"


class Hero(Component): ...


class Coin(Component):
    worth: int = 1


SPAWN = {"hero": Prefab("hero", (Hero(),)), "coin": Prefab("coin", (Coin(),)), "lift": None}


def start(folder=ASSETS):
    scene = Scene()
    scene.add_plugin(StockPlugins())
    maps = [TileMap.load(folder / name) for name in ("level.tmx", "cave.tmx")]
    scene.add_plugin(TileMapPlugin(maps, SPAWN))
    return scene, scene.world, scene.world.resource(Tiles).entity("start")


def coins(world):
    return sorted(coin.worth for _, (coin,) in world.each(Coin))


def plunder(world):
    world.despawn(next(each for each, (coin,) in world.each(Coin) if coin.worth == 5))
    world.resource(Tiles).set("ground", 0, 9, None)


def test_the_kept_go_along_and_all_else_is_the_new_maps():
    scene, world, hero = start()
    sword, shot = world.spawn(LocalTransform(x=5), parent=hero), world.spawn(Position())
    world.set_parent(hero, shot)
    change_map(scene, ASSETS / "cave.tmx", keep=[hero], at="entrance")
    assert (world.get(sword, Position), world.exists(shot)) == (Position(29, 40), False)
    assert (coins(world), world.resource(SolidGrid).columns) == ([1], 6)
    assert world.resource(CameraBounds) == CameraBounds(0, 0, 96, 64)


def test_a_map_is_as_it_was_left_however_often_it_is_entered():
    scene, world, hero = start()
    plunder(world)
    bounds = world.add_resource(CameraBounds(0, 0, 999, 999))
    for name in ["cave.tmx", "level.tmx", "level.tmx"] * 2:
        change_map(scene, name, keep=[hero])
    assert (coins(world), world.count(Hero), world.resource(SolidGrid)[0, 9]) == ([1], 1, 0)
    assert world.resource(CameraBounds) is bounds


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_save_holds_every_map(tmp_path, is_edited):
    scene, world, hero = start()
    plunder(world)
    change_map(scene, "cave.tmx", keep=[hero])
    Harness(scene).frames(1)
    SaveFormat("maps").write(scene, tmp_path / "save")
    edited = shutil.copytree(ASSETS, tmp_path / "assets") / "level.tmx"
    if is_edited:
        edited.write_text(edited.read_text("utf-8").replace("\n0,0,", "\n1,0,", 1), "utf-8")
    later, loaded, _ = start(edited.parent)
    SaveFormat("maps").read(tmp_path / "save").load(later)
    assert loaded.digest() == world.digest()
    change_map(later, "level.tmx", keep=[hero])
    grid = loaded.resource(SolidGrid)
    assert (coins(loaded), loaded.count(Hero), grid[0, 9], grid[0, 0]) == ([1], 1, 0, is_edited)


def test_a_rewind_goes_back_through_the_door():
    scene, world, hero = start()

    @system(clock=Clock.SIM)
    def leave(tick):
        if tick.time.steps == 10:
            change_map(tick.scene, "cave.tmx", keep=[hero], at="entrance")

    scene.add_system(leave)
    scene.rewind.record(seconds=1, every=1)
    game = Harness(scene)
    game.frames(15)
    digest = world.digest()
    scene.rewind.back_to(5)
    assert (world.resource(Tiles).map.name, coins(world)) == ("level.tmx", [1, 5])
    game.until(lambda: scene.time.steps == 15)
    assert (world.resource(Tiles).map.name, world.digest()) == ("cave.tmx", digest)


@pytest.mark.parametrize(
    ("to", "options", "message"),
    [
        ("cav.tmx", {}, "not among the maps.*cave.tmx"),
        ("cave.tmx", {"at": "exit"}, "no object named 'exit'"),
        ("cave.tmx", {"keep": [999]}, "cannot keep entity 999"),
    ],
)
def test_a_wrong_door_changes_nothing(to, options, message):
    scene, world, _ = start()
    digest = world.digest()
    with pytest.raises(KeyError, match=message):
        change_map(scene, to, **options)
    assert world.digest() == digest


class Fan(Component):
    idol: Entity = 0


def test_objects_that_are_gone_from_a_map_are_still_known_by_their_entities(tmp_path):
    level = shutil.copytree(ASSETS, tmp_path / "assets") / "level.tmx"
    start_id = TileMap.load(ASSETS / "level.tmx").object("start").id
    link = f'<properties><property name="idol" type="object" value="{start_id}"/></properties>'
    fan = f'<object id="9" name="fan" x="8" y="8">{link}<point/></object>'
    before, end, after = level.read_text("utf-8").rpartition("</objectgroup>")
    level.write_text(before + fan + end + after, "utf-8")
    scene, maps = Scene(), [TileMap.load(level), TileMap.load(ASSETS / "cave.tmx")]
    scene.add_plugin(TileMapPlugin(maps, SPAWN | {"fan": Prefab("fan", (Fan(),))}))
    world = scene.world
    hero = world.resource(Tiles).entity("start")
    for name in ["cave.tmx", "level.tmx"] * 2:
        change_map(scene, name, keep=[hero])
    tiles = world.resource(Tiles)
    assert tiles.entity("start") == world.get(tiles.entity("fan"), Fan).idol == hero


def test_the_camera_cuts_to_the_new_map():
    scene, world, hero = start()
    world.add(hero, CameraTarget(smoothing=1))
    world.add_resource(CameraBounds(-999, -999, 999, 999))
    game = Harness(scene)
    game.frames(1)
    change_map(scene, "cave.tmx", keep=[hero], at="entrance")
    game.frames(1)
    assert (scene.camera.x, scene.camera.y) == (24, 40)
