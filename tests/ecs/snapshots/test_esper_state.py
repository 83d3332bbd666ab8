"""Snapshots, rewind, digests and saves of what a usual esper and pygame game holds."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import esper
import msgspec
import numpy as np
import pygame
import pytest

from ecs import Clock, EsperGame, Scene, name_asset, not_rewound
from ecs._util.assets import ASSET_NAMES
from ecs.saves import SaveError, SaveFormat


@dataclass
class Holder:
    held: object


class Rat:
    def __init__(self):
        self.bites = 0
        self.attack, self.sneak = self.bite, self.__sneak
        esper.set_handler("noise", self.bite)

    def bite(self):
        self.bites += 1

    def __sneak(self):
        self.bites -= 1


class Place(pygame.Vector2):
    pass


class Inventory(list):
    def __init__(self, size, items):
        super().__init__(items)
        self.size = size

    def extend(self, items):
        raise AssertionError("a restore runs none of the game's code")


class Stats(dict):
    __getattr__ = dict.__getitem__


class Seen(set):
    pass


class Shot(pygame.sprite.Sprite):
    def __init__(self, *groups):
        super().__init__(*groups)
        self.image, self.rect = name_asset("shot", pygame.Surface((2, 2))), pygame.Rect(0, 0, 2, 2)


class Spawner(esper.Processor):
    def __init__(self):
        self.clock, self.window, self.done = pygame.Clock(), pygame.Surface((1, 1)), lambda: None
        self.steps, self.spawned = 0, []

    def process(self):
        self.steps += 1
        self.spawned.append(esper.create_entity(Holder(self.count)))

    def count(self):
        return self.steps


class Draw(esper.Processor):
    frames = 0

    def process(self):
        self.frames += 1


class Door:
    is_open = False

    def open(self):
        self.is_open = True


SAVES = SaveFormat("cellar", types=[Place, Shot, Inventory, Stats, Seen])


@pytest.fixture
def new_game():
    def make():
        esper.switch_world("default")
        if "cellar" in esper.list_worlds():
            esper.delete_world("cellar")
        esper.switch_world("cellar")
        return EsperGame(every_frame=[Draw])

    yield make
    make().scene.world.close()


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.save"


@pytest.fixture(
    params=[
        lambda: pygame.Surface((2, 2)),
        lambda: pygame.Mask((2, 2)),
        lambda: pygame.Font(None, 8),
        lambda: pygame.mixer.Sound(buffer=bytes(16)),
    ]
)
def asset(request, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.init()
    pygame.font.init()
    yield request.param()
    pygame.mixer.quit()


def loaded(file, scene, target=None):
    SAVES.write(scene, file)
    SAVES.read(file).load(target := target or Scene())
    return target


def test_an_asset_is_shared_by_snapshots_and_saved_by_its_name(asset, file):
    scene = Scene()
    entity = scene.world.spawn(Holder([asset]))
    digest, snapshot = scene.world.digest(), scene.snapshot()
    scene.world.despawn(entity)
    scene.restore(snapshot)
    assert (scene.world.get(entity, Holder).held[0] is asset, scene.world.digest()) == (
        True,
        digest,
    )
    with pytest.raises(
        SaveError, match=rf"Holder\.held: .* a {type(asset).__name__} .* name_asset"
    ):
        SAVES.write(scene, file)
    name_asset("props", {"things": [asset]})
    later = loaded(file, scene)
    assert (later.world.get(entity, Holder).held[0] is asset, later.world.digest()) == (
        True,
        digest,
    )


def test_namesakes_load_as_the_newest_and_the_old_ones_are_freed(file):
    scene, names = Scene(), len(ASSET_NAMES)
    ids = [scene.world.spawn(Holder(name_asset("bat", pygame.Surface((1, 1))))) for _ in range(9)]
    newest = scene.world.get(ids[-1], Holder).held
    assert loaded(file, scene).world.get(ids[0], Holder).held is newest
    scene.world.close()
    assert len(ASSET_NAMES) <= names + 1


@pytest.mark.parametrize("arguments", [(pygame.Surface((1, 1)), "ship"), ("", []), ("ship", 3)])
def test_name_asset_refuses_bad_arguments(arguments):
    with pytest.raises(TypeError, match="name"):
        name_asset(*arguments)


def test_a_subclass_of_a_pygame_value_keeps_its_numbers_and_attributes(file):
    scene, place = Scene(), Place(3, 4)
    place.floor = 2
    entity, digest = scene.world.spawn(place), scene.world.digest()
    later = loaded(file, scene)
    place.x += 1
    place = later.world.get(entity, Place)
    assert (type(place), place, place.floor) == (Place, (3, 4), 2)
    assert later.world.digest() == digest != scene.world.digest()


def test_methods_are_bound_to_the_copy_or_else_to_the_very_owner():
    scene, door, log = Scene(), Door(), []
    scene.add_system(spawner := Spawner(), clock=Clock.SIM)
    scene.world.activate()
    holder = scene.world.spawn(Holder([door.open, log.append, spawner.count]), Rat())
    digest = scene.world.digest()
    scene.restore(scene.snapshot())
    assert scene.world.get(holder, Holder).held == [door.open, log.append, spawner.count]
    assert scene.world.digest() == digest
    rat = scene.world.get(holder, Rat)
    rat.attack(), rat.attack(), rat.sneak(), esper.dispatch_event("noise")
    assert rat.bites == 2
    scene.world.close()


def test_a_saved_method_finds_its_component_its_processor_or_its_named_owner(new_game, file):
    game, door = new_game(), Door()
    esper.add_processor(spawner := Spawner())
    holder = esper.create_entity(Holder([door.open, spawner.count]), Rat())
    with pytest.raises(SaveError, match=r"Holder\.held: .* a Door .* name_asset"):
        SAVES.write(game.scene, file)
    name_asset("door", door)
    SAVES.write(game.scene, file)

    game, door = new_game(), name_asset("door", Door())
    with pytest.raises(SaveError, match=r"processor .*Spawner has not been added"):
        SAVES.read(file).load(game.scene)
    esper.add_processor(spawner := Spawner())
    SAVES.read(file).load(game.scene)
    assert esper.component_for_entity(holder, Holder).held == [door.open, spawner.count]
    esper.component_for_entity(holder, Rat).attack()
    esper.dispatch_event("noise")
    assert esper.component_for_entity(holder, Rat).bites == 2


def test_a_save_holds_no_method_of_a_library(file):
    scene, path = Scene(), Path("precious")
    scene.world.spawn(Holder([path, path.unlink]))
    with pytest.raises(SaveError, match=r"path\.unlink is not a method of the game's own"):
        SAVES.write(scene, file)


def test_a_restore_refills_the_objects_that_the_game_holds(game):
    place, rect, grid, bag = Place(1, 2), pygame.Rect(0, 0, 4, 4), np.zeros(2), ["key"]
    holder = Holder([rect, grid, bag])
    hero = esper.create_entity(place, holder)
    snapshot = game.scene.snapshot()
    for _ in range(2):
        place.x, rect.x, grid[0], holder.extra = 9, 9, 9, 9
        bag.clear()
        esper.delete_entity(hero, immediate=True)
        game.scene.restore(snapshot)
        assert esper.component_for_entity(hero, Holder) is holder
        assert (place.x, rect.x, grid[0], bag, [*vars(holder)]) == (1, 0, 0, ["key"], ["held"])


def test_a_rewind_takes_processors_back_but_for_those_that_draw(game):
    @not_rewound
    @dataclass
    class Charges:
        left: int

    esper.add_processor(spawner := Spawner())
    esper.add_processor(draw := Draw())
    esper.create_entity(charges := Charges(3))
    game.scene.rewind.record(seconds=5, every=1)
    for _ in range(20):
        game.frame()
    charges.left, spawner.later = 2, True
    esper.remove_processor(Spawner)
    game.scene.rewind.back_to(5)
    assert (spawner.steps, draw.frames, charges.left, hasattr(spawner, "later")) == (
        5,
        20,
        2,
        False,
    )
    assert spawner.spawned == [entity for entity, _ in esper.get_component(Holder)]
    assert esper.get_processor(Spawner) is spawner


def test_only_the_components_of_the_restored_moment_hear_events(game):
    first = esper.create_entity(Rat())
    snapshot, later = game.scene.snapshot(), Rat()
    esper.remove_component(first, Rat).__dict__.clear()  # which frees it
    esper.create_entity(later)
    game.scene.restore(snapshot)
    esper.dispatch_event("noise")
    assert (esper.component_for_entity(first, Rat).bites, later.bites) == (1, 0)


@pytest.mark.parametrize("kind", [pygame.sprite.Group, pygame.sprite.LayeredUpdates])
@pytest.mark.parametrize("how", ["refilled", "copied", "loaded"])
def test_groups_hold_the_sprites_of_the_restored_moment(game, file, kind, how):
    scene = game.scene if how == "refilled" else Scene()
    world, shots, sparks = scene.world, name_asset("shots", kind()), kind()
    ids = [world.spawn(Shot(shots)) for _ in range(3)]
    digest, snapshot = world.digest(), scene.snapshot()
    SAVES.write(scene, file)
    shots.draw(pygame.Surface((4, 4)))
    assert world.digest() == digest
    world.get(ids[0], Shot).kill()
    world.spawn(Holder(Shot(shots, sparks)))
    SAVES.read(file).load(scene) if how == "loaded" else scene.restore(snapshot)
    restored = [world.get(entity, Shot) for entity in ids]
    assert (shots.sprites(), sparks.sprites(), world.digest()) == (restored, [], digest)
    restored[0].kill()
    assert shots.sprites() == restored[1:]


def test_a_deferred_delete_and_an_alias_are_saved(new_game, file):
    game, entity = new_game(), esper.create_entity()
    esper.add_component(entity, Holder(1), type_alias=Door)
    esper.delete_entity(entity)
    SAVES.write(game.scene, file)
    game = new_game()
    SAVES.read(file).load(game.scene)
    assert (esper.component_for_entity(entity, Door), esper.entity_exists(entity)) == (
        Holder(1),
        False,
    )
    game.frame()
    assert len(game.scene.world) == 0


class Bag(msgspec.Struct):
    coins: int


@dataclass(frozen=True, slots=True)
class Label:
    words: list


def test_every_kind_of_record_is_refilled(game):
    bag, label, place = Bag(1), Label(["a"]), Place()
    place.floor = 1
    entity, snapshot = esper.create_entity(bag, label, place), game.scene.snapshot()
    bag.coins, place.floor, label.words[0] = 2, 2, "b"
    game.scene.restore(snapshot)
    assert (bag, label, place.floor) == (Bag(1), Label(["a"]), 1)
    assert esper.component_for_entity(entity, Bag) is bag


def test_a_save_outlasts_processors_that_come_and_go(new_game, file):
    class Idle(esper.Processor):
        pass

    game, spawner = new_game(), Spawner()
    spawner.leave, spawner.door = (door := Door()).open, door
    for processor in Idle(), Draw(), spawner:
        esper.add_processor(processor)
    entity = esper.create_entity(Rat())
    SAVES.write(game.scene, file)

    game = new_game()
    esper.add_processor(spawner := Spawner())
    SAVES.read(file).load(game.scene)
    assert spawner.leave == spawner.door.open

    game = new_game()
    SaveFormat("cellar", migrations=[{f"{__name__}.Spawner": None}]).read(file).load(game.scene)
    esper.dispatch_event("noise")
    assert esper.component_for_entity(entity, Rat).bites == 1


SCRIPT = """
import sys, esper, pygame
from ecs import EsperGame, name_asset
from ecs.saves import SaveError, SaveFormat

class Look:
    def __init__(self, image):
        self.image = image

class Waves:
    def __init__(self):
        self.window, self.last = pygame.Surface((1, 1)), None
    def process(self):
        self.last = esper.create_entity(Look(ROCK))

ROCK, game, saves = pygame.Surface((3, 3)), EsperGame(), SaveFormat("rocks")
esper.add_processor(waves := Waves())
if sys.argv[1] == "save":
    name_asset("rock", ROCK)
    game.frame(0.05)
    saves.write(game.scene, "slot")
else:
    try:
        saves.read("slot").load(game.scene)
    except SaveError as error:
        print(error)
    name_asset("rock", ROCK)
    saves.read("slot").load(game.scene)
    print(waves.last, esper.component_for_entity(waves.last, Look).image is ROCK)
"""


def test_a_game_of_plain_classes_loads_in_a_new_process(tmp_path, displayless_env):
    (tmp_path / "game.py").write_text(SCRIPT)
    for verb in "save", "load":
        command = [sys.executable, "game.py", verb]
        output = subprocess.check_output(command, cwd=tmp_path, env=displayless_env, text=True)
    assert output.endswith("call name_asset('rock', ...) first\n3 True\n")


@pytest.mark.parametrize("by_save", [False, True])
def test_namespaces_bytearrays_and_subclasses_of_containers_go_back(game, file, by_save):
    bag, stats, seen = Inventory(3, ["key"]), Stats({(0, 1): 2}), Seen({(4, 5)})
    stats["bag"], held = bag, SimpleNamespace(fog=bytearray(b"ab"), stats=stats)
    entity = esper.create_entity(Holder(held), bag, seen)
    snapshot = game.scene.snapshot()
    SAVES.write(game.scene, file)
    for container in bag, stats, seen, held.fog:
        container.clear()
    bag.size, held.extra = 9, 1
    SAVES.read(file).load(game.scene) if by_save else game.scene.restore(snapshot)

    back, new_bag, new_seen = esper.try_components(entity, Holder, Inventory, Seen)
    assert back.held == SimpleNamespace(fog=b"ab", stats={(0, 1): 2, "bag": ["key"]})
    assert (back.held.stats.bag is new_bag, new_bag.size, new_seen) == (True, 3, {(4, 5)})
    assert (type(back.held.fog), new_bag is bag) == (bytearray, True)


def test_a_drawing_processor_follows_the_loaded_component(game, file):
    camera, hero = Draw(), esper.create_entity(Holder(1))
    esper.add_processor(camera)
    camera.target = esper.component_for_entity(hero, Holder)
    SAVES.write(game.scene, file)
    esper.create_entity(later := Holder(2))
    camera.other = later
    SAVES.read(file).load(game.scene)
    assert (camera.target is esper.component_for_entity(hero, Holder), camera.other) == (
        True,
        later,
    )


def test_a_game_that_lists_espers_types_finds_those_that_a_load_brought(new_game, file):
    game = new_game()
    hero = esper.create_entity(Holder(1))
    SAVES.write(game.scene, file)
    SAVES.read(file).load(new_game().scene)
    assert [list(esper._components[kind]) for kind in esper._components] == [[hero]]
