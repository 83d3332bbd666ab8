"""A save comes back whole into a new scene, whose catalogs have yet to meet its items."""

import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from ecs import App, Component, Image, Position, Prefab, Ref, Scene, Sound, Sprite
from ecs.saves import SaveError, SaveFormat, items
from tests.ecs.snapshots.test_snapshots import Box

SAVES = SaveFormat("items")


@dataclass(eq=False)
class Tool:
    name: str
    power: Any = 1


class Holding(Component):
    tool: Ref[Tool] = None


def picture(name, side=2):
    return Image(name, np.random.default_rng(1).integers(0, 256, (side, side, 4), np.uint8))


TOOLS = {"hooks": [Tool("hook", power=lambda: 2)]}
SWORD = Tool("sword", 10)
CACHE = {}
BOULDER = Prefab("boulder", (Position(), Sprite(picture("boulder", 600))))


def running(*tools):
    scene = Scene()
    for tool in tools:
        scene.world.catalog(Tool).add(tool)
    app = App()
    app.push(scene)
    app.frame(0)
    return scene


@pytest.fixture
def through(tmp_path):
    def through(scene, later=None):
        later = later or Scene()
        SAVES.write(scene, tmp_path / "a.save")
        assert SAVES.read(tmp_path / "a.save").load(later) == []
        return later.world

    return through


def test_a_constant_comes_back_as_itself_and_a_large_one_is_not_copied(
    through, tmp_path, monkeypatch
):
    monkeypatch.setattr(items, "_SPARE_BYTES", 2**20)
    scene, (hook,) = running(), TOOLS["hooks"]
    entity = BOULDER.spawn(scene.world, Holding(hook))
    world = through(scene)
    assert world.get(entity, Holding).tool is hook
    assert world.get(entity, Sprite).image is BOULDER.try_get(Sprite).image
    assert (tmp_path / "a.save").stat().st_size < 2000


@pytest.mark.parametrize("side", [2, 600])
def test_an_item_that_was_made_in_play_comes_from_the_save(through, side):
    scene = running()
    entity = scene.world.spawn(Holding(Tool("loot", 9)), Sprite(picture("scorch", side)))
    scene.world.catalog(Tool).add(Tool("spare", 4))
    world = through(scene)
    assert [(tool.name, tool.power) for tool in world.catalog(Tool)] == [("loot", 9), ("spare", 4)]
    assert (world.get(entity, Sprite).image.pixels == picture("", side).pixels).all()


@pytest.mark.parametrize("make", [running, Scene])
def test_a_roll_is_not_taken_for_the_constant_that_it_was_made_from(through, make):
    scene = make()
    entity = scene.world.spawn(Holding(Tool("sword", 17)))
    assert through(scene).get(entity, Holding).tool.power == 17


def test_a_constant_that_is_rebalanced_applies_and_one_that_is_gone_comes_from_its_copy(tmp_path):
    scene = running()
    CACHE.update(art=picture("art", 600), axe=Tool("axe", 1))
    entity = scene.world.spawn(Holding(CACHE["axe"]), Sprite(CACHE["art"]))
    SAVES.write(scene, tmp_path / "a.save")
    CACHE.update(art=None, axe=Tool("axe", 2))
    SAVES.read(tmp_path / "a.save").load(later := Scene())
    assert later.world.get(entity, Holding).tool is CACHE.pop("axe")
    assert later.world.get(entity, Sprite).image.pixels.shape == (600, 600, 4)


def test_a_sound_that_is_made_by_a_function_is_saved_as_its_samples(through):
    scene = running()
    scene.world.add_resource(Box(Sound("ping", lambda: np.full(9, 0.5))))
    assert through(scene).resource(Box).value.samples.ravel().tolist() == [0.5] * 9


def test_a_replacement_that_cannot_be_saved_is_refused_and_one_is_in_a_snapshot(through):
    scene, other = running(Tool("wand")), running(Tool("wand"))
    entity = scene.world.spawn(Holding(scene.world.catalog(Tool)["wand"]))
    scene.world.catalog(Tool).add(wand := Tool("wand", lambda: 9))
    with pytest.raises(SaveError, match="'wand' was made in play"):
        through(scene)
    other.restore(scene.snapshot())
    assert other.world.get(entity, Holding).tool is wand


def test_a_copy_gives_way_to_the_games_own_item(through):
    scene = running()
    entity = scene.world.spawn(Sprite(Image.circle(7.25)), Box(Sprite(Image.circle(3.25))))
    world = through(scene)
    copy = world.get(entity, Sprite).image
    for image in Image.circle(7.25), copy, Image.circle(3.25):
        world.spawn(Sprite(image))
    world.spawn(world.get(entity, Box).value)
    assert world.get(entity, Sprite).image is Image.circle(7.25) is not copy


def test_another_runs_item_of_the_same_name_is_not_taken_for_the_saves(through):
    scene, other = running(), running()
    entity = scene.world.spawn(Holding(Tool("loot", 9)))
    other.world.spawn(Holding(Tool("loot", 1)))
    assert through(scene, other).get(entity, Holding).tool.power == 9


def test_new_balance_applies_unless_the_item_was_replaced_in_play(through):
    scene = running(Tool("axe"), Tool("saw"))
    scene.world.spawn(Holding(scene.world.catalog(Tool)["axe"]))
    scene.world.catalog(Tool).add(Tool("saw", 5))
    for _ in range(2):
        later = running(Tool("axe", 2), Tool("saw", 2))
        assert [tool.power for tool in through(scene, later).catalog(Tool)] == [2, 5]
        scene = later


def test_an_item_that_could_never_be_had_again_is_refused_when_writing(through):
    scene = running()
    scene.world.spawn(Holding(Tool("lock", threading.Lock())))
    with pytest.raises(SaveError, match=r"Tool\.power: a lock .*; 'lock' was made in play"):
        through(scene)


def test_an_item_that_the_setup_no_longer_has_is_an_error_that_changes_nothing(through):
    scene, later = running(Tool("lock", threading.Lock())), running()
    scene.world.spawn(Holding(scene.world.catalog(Tool)["lock"]), Sprite(Image.circle(2)))
    entity = later.world.spawn(Position())
    with pytest.raises(SaveError, match="needs lock, which is not loaded"):
        through(scene, later)
    assert (later.world.has(entity, Position), len(later.world.catalog(Image))) == (True, 0)


def test_a_snapshot_keeps_an_image_that_no_sprite_has_used_yet():
    scene, image = Scene(), picture("waiting")
    scene.world.add_resource(Box([image, picture("waiting", 3)]))
    scene.restore(scene.snapshot())
    first, namesake = scene.world.resource(Box).value
    assert (first is image, namesake.pixels.shape) == (True, (3, 3, 4))


GAME = """
import sys
from ecs import Component, Scene
from ecs.saves import SaveFormat

class Health(Component):
    {field}: int = 10

def main():
    scene, saves = Scene(), SaveFormat("g", migrations={migrations})
    if sys.argv[1] == "write":
        scene.world.spawn(Health(3))
        saves.write(scene, "x.save")
    else:
        saves.read("x.save").load(scene)
        print([health for _, (health,) in scene.world.each(Health)])

if __name__ == "__main__":
    main()
"""
IMPORTED, RUN = ["-c", "import game; game.main()"], ["game.py"]


@pytest.mark.parametrize(("writer", "reader"), [(IMPORTED, RUN), (RUN, IMPORTED)])
def test_a_script_is_the_same_game_whether_it_is_run_or_imported(
    tmp_path, displayless_env, writer, reader
):
    def python(*arguments):
        command = [sys.executable, "-B", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=displayless_env, text=True)

    (tmp_path / "game.py").write_text(GAME.format(field="hp", migrations=[]))
    python(*writer, "write")
    renames = [{"game.Health.hp": "hull"}]
    (tmp_path / "game.py").write_text(GAME.format(field="hull", migrations=renames))
    assert python(*reader, "load") == "[Health(hull=3)]\n"


def test_a_class_whose_module_is_gone_is_an_error(tmp_path):
    gold = type("Gold", (), {"__module__": "a_game_under_its_old_name"})
    scene = Scene()
    scene.world.add_resource(gold())
    SaveFormat("items", types=[gold]).write(scene, tmp_path / "a.save")
    with pytest.raises(SaveError, match=r"needs a_game_under_its_old_name\.Gold"):
        SAVES.read(tmp_path / "a.save").load(Scene())
