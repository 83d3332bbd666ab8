"""Tiles change in play, and the change is simulation state."""

import subprocess
import sys

import numpy as np
import pytest

from ecs import App, CameraBounds, Clock, Position, Prefab, Scene, system
from ecs.replay import Playback, Recorder, Replay
from ecs.saves import SaveError, SaveFormat
from ecs.spatial import Cell, SolidGrid
from ecs.testing import Harness
from ecs.tiles import TileMap, TileMapPlugin, Tiles
from tests.ecs.tiles.rig import (
    X,
    drawn,
    layer,
    noise,
    objects,
    pixels_of,
    props,
    scene_of,
    sheet,
    tag,
    tiles_of,
    write,
)

SAVES = SaveFormat("tiles")
KINDS = (
    tag("tile", props(solid=True, hardness=3), id=0, type="rock"),
    tag("tile", props(damage=2, hardness=0), id=1, class_="lava"),
)
GROUND = [[0, 0, 0, 0], [0, 2 | X, 0, 0], [1, 1, 1, 1]]
BAT = objects(tag("object", id=7, type="bat", name="boss", x=5, y=6))
SPAWN = {"bat": Prefab("bat")}


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, sheet(*KINDS), layer(GROUND, id=1), BAT)


def solid_rows(scene):
    return scene.world.resource(SolidGrid).cells.tolist()


@system(clock=Clock.SIM)
def dig(tick):
    if tick.time.steps % 10 == 5:
        tick.world.resource(Tiles).set("ground", tick.time.steps // 10 % 4, 2, "lava")


def test_reading_tiles(tmp_path):
    water = layer([[0, 0], [0, 3]], props(wet=True, damage=1), name="water", offsetx=-8)
    far = layer(np.ones((3, 4)), name="far", parallaxx=0.5)
    tiles = tiles_of(scene_of(write(tmp_path, sheet(*KINDS), layer(GROUND), water, far)))
    lava = tiles.get("ground", 1, 1)
    assert (lava.class_name, lava.id, lava.flip_x, lava.flip_y) == ("lava", 1, True, False)
    assert lava == tiles.map.tile("lava").flipped(x=True) == tiles.at(25, 17)
    assert tiles.at(17, 17) == tiles.at(9, 17, "water") == tiles.map.tile(2, "sheet")
    assert tiles.properties_at(17, 17) == {"damage": 1, "hardness": 0, "wet": True}
    assert tiles.properties_at(0, 0) == tiles.properties_at(-1, 40) == {}
    assert tiles.get("ground", 0, 0) is tiles.get("ground", -1, 2) is tiles.at(64, 40) is None
    assert tiles.cell_at(-0.5, 16) == (-1, 1)


def test_a_change_is_drawn_and_solid_and_leaves_the_map_alone(file, tmp_path):
    app, scene = App(size=(64, 48)), scene_of(file, SPAWN)
    app.canvas.background, scene.camera.x, scene.camera.y = 0x204060, 32, 24
    app.push(scene)
    tiles, before = tiles_of(scene), drawn(TileMap.load(file))
    tiles.set("ground", 0, 2, None)
    tiles.set("ground", 3, 0, "rock")
    tiles.set("ground", 2, 0, tiles.map.tile(9).flipped(x=True))
    Harness(app).frames()
    edited = write(tmp_path, sheet(), layer([[0, 0, 10 | X, 1], GROUND[1], [0, 1, 1, 1]]))
    assert np.array_equal(pixels_of(app.canvas), drawn(TileMap.load(edited)))
    assert solid_rows(scene) == [[0, 0, 0, 1], [0, 0, 0, 0], [0, 1, 1, 1]]
    assert np.array_equal(drawn(tiles.map), before)


def test_the_digest_follows_the_tiles_and_not_their_history(file):
    scene = scene_of(file, SPAWN)
    start = scene.world.digest()
    tiles_of(scene).set("ground", 0, 0, "lava")
    assert scene.world.digest() != start
    tiles_of(scene).set("ground", 0, 0, None)
    assert scene.world.digest() == start


def test_a_rewind_puts_tiles_and_solid_cells_back(file):
    scene = scene_of(file, SPAWN)
    scene.add_system(dig)
    scene.rewind.record(2)
    game = Harness(scene)
    game.frames(30)
    digest, solids = scene.world.digest(), solid_rows(scene)
    assert solids[2] == [0, 0, 0, 1]
    scene.rewind.back(20 / 60)
    assert solid_rows(scene)[2] == [0, 1, 1, 1]
    assert tiles_of(scene).get("ground", 1, 2).class_name == "rock"
    game.frames(30 - scene.time.steps)
    assert (scene.world.digest(), solid_rows(scene)) == (digest, solids)


def test_a_replay_notices_a_tile_that_differs(file, tmp_path):
    def digging():
        scene = scene_of(file, SPAWN)
        scene.add_system(dig)
        return scene

    app, scene = App(), digging()
    recorder = Recorder(app, scene)
    app.push(scene)
    Harness(app).frames(20)
    recorder.save(tmp_path / "dig.replay")
    replay, other = Replay.load(tmp_path / "dig.replay"), digging()
    assert Playback(replay, digging()).verify() is None
    tiles_of(other).set("ground", 0, 0, "lava")
    assert Playback(replay, other).verify() is not None


def test_a_save_loads_in_a_new_process_with_each_object_once(file, displayless_env):
    scene = scene_of(file, SPAWN)
    scene.add_system(dig)
    game = Harness(scene)
    game.frames(12)
    SAVES.write(scene, file.with_suffix(".save"))
    game.frames(12)
    script = f"""
from pathlib import Path
from tests.ecs.tiles.test_tiles import *
file = Path({str(file)!r})
scene = scene_of(file, SPAWN)
scene.add_system(dig)
SAVES.read(file.with_suffix(".save")).load(scene)
Harness(scene).frames(12)
x = scene.world.get(tiles_of(scene).entity("boss"), Position).x
print(scene.world.digest(), len(scene.world), x, solid_rows(scene)[2])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env=displayless_env, capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1:] == [f"{scene.world.digest()} 1 5.0 [0, 0, 1, 1]"], (
        done.stderr
    )


def test_snapshots_and_saves_do_not_grow_with_the_map(tmp_path):
    sizes = []
    for side in 20, 600:
        gids = np.random.default_rng(0).integers(0, 13, (side, side))
        scene = scene_of(
            write(tmp_path, sheet(*KINDS), layer(gids, encoding=""), size=(side, side))
        )
        tiles_of(scene).set("ground", 1, 1, tiles_of(scene).map.tile(0).flipped(y=True))
        SAVES.write(scene, tmp_path / "slot.save")
        sizes.append((scene.snapshot().nbytes, (tmp_path / "slot.save").stat().st_size))
    assert sizes[1] == pytest.approx(sizes[0], rel=0.05)
    assert sizes[1][1] < 4000


def test_an_old_save_applies_to_an_edited_map(file, tmp_path):
    scene = scene_of(file, SPAWN)
    for place, tile in {(0, 2): None, (0, 0): "rock", (3, 0): "rock"}.items():
        tiles_of(scene).set("ground", *place, tile)
    SAVES.write(scene, tmp_path / "slot.save")
    noise(tmp_path / "new.png", 32, 16)
    tilesets = sheet(source="new.png", name="new"), sheet(*KINDS, firstgid=3)
    edited = layer([[0, 0, 0], [0, 0, 3], [3, 3, 3], [3, 0, 0]], id=1)
    later = scene_of(write(tmp_path, *tilesets, edited, size=(3, 4)))
    SAVES.read(tmp_path / "slot.save").load(later)
    assert tiles_of(later).get("ground", 0, 0).class_name == "rock"
    assert solid_rows(later) == [[1, 0, 0], [0, 0, 1], [0, 1, 1], [1, 0, 0]]
    assert later.world.resource(CameraBounds) == CameraBounds(0, 0, 48, 64)
    tiles_of(later).set("ground", 0, 0, None)
    assert later.world.resource(SolidGrid)[0, 0] == Cell.EMPTY


def test_a_save_of_another_map_is_refused(file, tmp_path):
    SAVES.write(scene_of(file, SPAWN), tmp_path / "slot.save")
    with pytest.raises(SaveError, match=r"map\.tmx"):
        SAVES.read(tmp_path / "slot.save").load(scene_of(write(tmp_path, name="cave.tmx")))


def test_scenes_that_share_a_map_do_not_share_its_changes(file):
    plugin, first, second = TileMapPlugin(TileMap.load(file), SPAWN), Scene(), Scene()
    first.add_plugin(plugin)
    tiles_of(first).set("ground", 0, 2, None)
    second.add_plugin(plugin)
    assert tiles_of(second).get("ground", 0, 2)
    assert solid_rows(second)[2] == [1, 1, 1, 1]
    assert second.world.count(Position) == 1
    with pytest.raises(ValueError, match="one map"):
        second.add_plugin(TileMapPlugin(TileMap.load(file), SPAWN))


def test_mistakes_name_their_cause(tmp_path):
    twins = (tag("group", layer(GROUND, name="walls"), name=name) for name in "ab")
    tiles = tiles_of(scene_of(write(tmp_path, sheet(*KINDS), layer(GROUND), *twins)))
    assert tiles.get("b/walls", 0, 2)
    for arguments, error, message in [
        (("gruond", 0, 0, None), KeyError, "did you mean 'ground'"),
        (("walls", 0, 0, None), KeyError, "'a/walls', 'b/walls'"),
        (("ground", -1, 0, None), IndexError, "-1, 0 is outside"),
        (("ground", 0, 0, "rok"), KeyError, "did you mean 'rock'"),
        (("ground", 0, 0, 3), TypeError, "TileMap.tile"),
        (("ground", 0.5, 0, None), TypeError, "integer"),
    ]:
        with pytest.raises(error, match=message):
            tiles.set(*arguments)
    with pytest.raises(KeyError, match="has no tile 12"):
        tiles.map.tile(12)
