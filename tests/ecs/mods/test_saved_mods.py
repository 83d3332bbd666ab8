import pytest

from ecs import App, Image, Position, Prefab, Sprite
from ecs.saves import SaveError, SaveFormat
from tests.ecs.mods import toy
from tests.ecs.mods.toy import Drops, Health, Rules, scene_of

SAVES = SaveFormat("toy")
CODE = """
from dataclasses import dataclass
from ecs import Component

class Curse(Component):
    {field}: int = 0

@dataclass
class Altar:
    gifts: int = 0

def setup(mod):
    mod.component(Curse)
    mod.on_scene(lambda scene: scene.world.add_resource(Altar()))
"""
DATA = """
[enemy.ghoul]
extend = "enemy.orb"
curse = { depth = 4 }
"""


@pytest.fixture
def crypt(mod):
    return mod("crypt", DATA, {"mod.py": CODE.format(field="depth"), "skull.png": toy.png()})


@pytest.fixture
def reload(loaded, tmp_path):
    def reload(scene, *mods):
        SAVES.write(scene, tmp_path / "a.save")
        target = scene_of(loaded(*mods))
        return target, SAVES.read(tmp_path / "a.save").load(target)

    return reload


def kinds(world):
    """The mod's own `Curse` and `Altar`."""
    curse = world.catalog(Prefab)["enemy.ghoul"].components[-1]
    return type(curse), next(kind for kind in world.core.resources if kind.__name__ == "Altar")


def test_the_data_of_a_mod_that_is_off_is_there_again_when_it_returns(loaded, crypt, reload):
    scene = scene_of(loaded(crypt))
    world, ghoul = scene.world, scene.world.catalog(Prefab)["enemy.ghoul"]
    _, altar = kinds(world)
    world.resource(altar).gifts = 3
    cursed = ghoul.spawn(world, Sprite(world.catalog(Image)["skull"]))
    nest = world.spawn(Drops(ghoul))
    egg = world.spawn(Position(), parent=nest)
    digest = world.digest()

    for _ in range(2):
        scene, missing = reload(scene)
        assert missing == ["enemy.ghoul", "mods.crypt.mod.Altar", "mods.crypt.mod.Curse", "skull"]
        assert [scene.world.exists(each) for each in (cursed, nest, egg)] == [True, False, False]
        assert scene.world.get(cursed, Sprite).image is None
    scene, missing = reload(scene, crypt)
    assert (missing, scene.world.digest(), scene.world.children(nest)) == ([], digest, [egg])
    assert scene.world.get(cursed, Sprite).image.name == "skull"


def test_what_happens_while_a_mod_is_off_stands(loaded, crypt, reload):
    scene = scene_of(loaded(crypt))
    world, ghoul = scene.world, scene.world.catalog(Prefab)["enemy.ghoul"]
    curse, _ = kinds(world)
    dying, hurt, other = (ghoul.spawn(world, curse(depth)) for depth in (1, 2, 3))
    orphan = world.spawn(Drops(ghoul), parent=dying)
    scene, _ = reload(scene)
    scene.world.despawn(dying)
    scene.world.get(hurt, Health).hull = 1
    newcomer = scene.world.spawn(Position())
    world = reload(scene, crypt)[0].world
    assert {entity: each.depth for entity, (each,) in world.each(curse)} == {hurt: 2, other: 3}
    assert [world.exists(each) for each in (dying, orphan, newcomer)] == [False, False, True]
    assert world.get(hurt, Health).hull == 1


def test_a_child_that_returns_has_its_old_place_among_the_others(loaded, crypt, reload):
    scene = scene_of(loaded(crypt))
    world, parent = scene.world, scene.world.spawn()
    loot = [world.catalog(Prefab)[name] for name in ("enemy.ghoul", "enemy.orb")]
    children = [world.spawn(Drops(each), parent=parent) for each in loot]
    assert reload(reload(scene)[0], crypt)[0].world.children(parent) == children


def test_a_mod_that_is_switched_on_later_keeps_its_resources(loaded, crypt, reload):
    scene, missing = reload(scene_of(loaded()), crypt)
    assert (missing, scene.world.resource(kinds(scene.world)[1]).gifts) == ([], 0)


def test_a_mod_has_migrations_of_its_own_that_wait_while_it_is_off(loaded, mod, crypt, reload):
    code = CODE.format(field="power") + '    mod.migration({"mods.crypt.mod.Curse.depth": "power"})'
    newer = mod("crypt", DATA.replace("depth = 4", "power = 0"), {"mod.py": code}, folder="newer")
    scene = scene_of(loaded(crypt))
    ghoul = scene.world.catalog(Prefab)["enemy.ghoul"].spawn(scene.world)
    scene, _ = reload(reload(scene)[0], newer)
    assert scene.world.get(ghoul, kinds(scene.world)[0]).power == 4
    with pytest.raises(SaveError, match="newer version of the mod 'crypt'"):
        reload(scene, crypt)


def test_settings_come_from_the_content_unless_the_game_changed_them(loaded, mod, reload):
    harder = mod("harder", "[patch.rules]\nset.least = 5")
    scene = scene_of(loaded())
    snapshot = scene.snapshot()
    assert reload(scene, harder)[0].world.resource(Rules).least == 5
    scene.world.resource(Rules).odds["rain"] = 1.0
    assert reload(scene)[0].world.resource(Rules).odds == {"rain": 1.0}
    scene.restore(snapshot)
    assert scene.world.resource(Rules).odds == {"rain": 0.5}


def test_a_mod_that_is_on_and_has_lost_a_class_or_a_definition_is_an_error(
    loaded, mod, crypt, reload
):
    scene = scene_of(loaded(crypt))
    scene.world.spawn(Drops(scene.world.catalog(Prefab)["enemy.ghoul"]))
    code = CODE.format(field="depth")
    with pytest.raises(SaveError, match=r"needs mods\.crypt\.mod\.Altar"):
        reload(scene, mod("crypt", DATA, {"mod.py": code.replace("Altar", "Tomb")}, folder="a"))
    with pytest.raises(SaveError, match=r"needs enemy\.ghoul"):
        reload(scene, mod("crypt", "", {"mod.py": code}, folder="b"))


def test_another_mod_being_off_does_not_excuse_a_missing_definition(loaded, mod, crypt, reload):
    scene = scene_of(loaded(crypt, mod("other", "")))
    scene.world.spawn(Drops(scene.world.catalog(Prefab)["enemy.ghoul"]))
    with pytest.raises(SaveError, match=r"needs enemy\.ghoul"):
        reload(scene, mod("crypt", "", {"mod.py": CODE.format(field="depth")}, folder="b"))


def test_a_definition_that_a_migration_drops_takes_its_entities_along(loaded, mod, crypt, reload):
    scene = scene_of(loaded(crypt))
    nest = scene.world.spawn(Drops(scene.world.catalog(Prefab)["enemy.ghoul"]))
    other = scene.world.spawn(Position())
    code = CODE.format(field="depth") + '    mod.migration({"enemy.ghoul": None})'
    scene, missing = reload(scene, mod("crypt", "", {"mod.py": code}, folder="b"))
    assert (missing, scene.world.exists(nest), scene.world.exists(other)) == ([], False, True)


def test_what_a_mod_that_is_off_shares_with_the_game_is_still_shared(loaded, crypt, reload):
    scene = scene_of(loaded(crypt))
    scene.world.resource(kinds(scene.world)[1]).gifts = scene.world.add_resource([1])
    scene, _ = reload(scene)
    scene.world.resource(list).append(2)
    world = reload(scene, crypt)[0].world
    assert world.resource(kinds(world)[1]).gifts is world.resource(list) == [1, 2]


JOINER = """
import numpy as np
from ecs import Clock, Image, Position, Sprite, TimeEffect, Velocity, system

@system(clock=Clock.SIM)
def purr(tick):
    tick.world.resource(list).append("purr")

def start(scene):
    world = scene.world
    log = world.add_resource([])
    world.on_add(Velocity, lambda ids: world.resource(list).append("hook"))
    scene.add_system(purr)
    scene.on_command(int, print)
    world.spawn(TimeEffect(0.5, label="calm"))
    for hero, _ in list(world.each(Position)):
        cat = Sprite(Image("cat", np.zeros((1, 1, 4), np.uint8)))
        world.spawn(cat, parent=hero)
        world.add(hero, Velocity(7))
        {more}
    world.spawn(Sprite(Image("bowl", np.zeros((1, 1, 4), np.uint8))))

def setup(mod):
    mod.on_scene(start)
"""


def test_a_mod_that_joins_a_save_sets_itself_up_in_it_once(loaded, mod, reload):
    pets = mod("pets", "", {"mod.py": JOINER.format(more="")})
    scene = scene_of(loaded())
    hero = scene.world.spawn(Position())
    for log in ["hook", "purr"], ["hook", "purr", "purr"]:
        scene, _ = reload(scene, pets)
        app = App()
        app.push(scene)
        app.frame(1 / 30)
        (cat,) = scene.world.children(hero)
        assert scene.world.get(cat, Sprite).image.name == "cat"
        assert (scene.time.active_labels, scene.world.resource(list)) == (["calm"], log)


def test_a_mod_that_fails_to_join_is_named_and_changes_nothing(loaded, mod, tmp_path):
    scene = scene_of(loaded())
    scene.world.spawn(Position(), Sprite(Image.circle(2)))
    SAVES.write(scene, tmp_path / "a.save")
    later = scene_of(loaded(mod("pets", "", {"mod.py": JOINER.format(more="1 / 0")})))
    later.rewind.record(1)
    app = App()
    app.push(later)
    app.frame(0.1)
    before = later.world.digest(), later.rewind.recorded, list(later.world.catalog(Image))
    with pytest.raises(SaveError, match="division by zero in on_scene of mod 'pets'"):
        SAVES.read(tmp_path / "a.save").load(later)
    assert (later.world.digest(), later.rewind.recorded, list(later.world.catalog(Image))) == before


def test_a_mod_that_gains_an_on_scene_sets_itself_up_too(loaded, mod, reload):
    scene = scene_of(loaded(mod("pets", "")))
    newer = mod("pets", "", {"mod.py": JOINER.format(more="")}, folder="newer")
    assert reload(scene, newer)[0].time.active_labels == ["calm"]
