import sys

import pytest

from ecs import Image, Prefab
from ecs.mods import load
from tests.ecs.mods.toy import Health, ids, only, png, scene_of, template

EVERYTHING = """
from ecs import Clock, Component, system

class Burn(Component):
    heat: float = 1.0

@system(clock=Clock.SIM)
def burn(tick): ...

def setup(mod):
    mod.component(Burn)
    mod.prefabs("fire")
    mod.system(burn)
    mod.on_scene(lambda scene: scene.world.spawn(Burn()))
"""
ADDITIONS = '[enemy.imp]\nextend = "enemy.orb"\n[patch.enemy.orb]\nset.health.hull = 99\n'


def all_of(content):
    scene = scene_of(content)
    names = [[item.name for item in scene.world.catalog(kind)] for kind in (Prefab, Image)]
    return names, scene.systems, len(scene.world), content.explain("enemy.orb"), content.schema()


@pytest.mark.parametrize(
    "fault",
    [
        {"more.toml": "[enemy.bad]\nhealth = { hull = -1 }"},
        {"more.toml": "[enemy.bad"},
        {"bad.png": "not a picture"},
        {"mod.py": EVERYTHING + "    raise RuntimeError('late')"},
        {"mod.py": EVERYTHING + "    mod.system(burn)"},
    ],
)
def test_a_broken_mod_leaves_nothing_behind(mod, loaded, fault):
    without, modules = all_of(loaded()), set(sys.modules)
    content = loaded(mod("a", ADDITIONS, {"mod.py": EVERYTHING, "imp.png": png(), **fault}))
    assert (only(content.errors).mod, ids(content.skipped)) == ("a", ["a"])
    assert all_of(content) == without
    assert [name for name in set(sys.modules) - modules if ".a." in f"{name}."] == []


def test_dependants_go_with_a_broken_mod_and_others_stay(mod, loaded):
    content = loaded(
        mod("a", "[enemy.bad]"),
        mod("b", requires=["a"]),
        mod("c", requires=["b"]),
        mod("d", optional=["a"]),
        mod("e", after=["a"]),
    )
    assert (ids(content.mods), ids(content.skipped)) == (["toy", "d", "e"], ["a", "b", "c"])
    assert [problem.mod for problem in content.errors] == ["a", "b", "c"]


def test_the_errors_of_every_mod_come_at_once(mod, loaded):
    paths = [mod(name, f"[item.{name}]\nprice = -1") for name in "ab"]
    content = loaded(*paths, mod("c", "[item.c]\nprice = -1", requires=["a"]))
    keys = {problem.key for problem in content.errors}
    assert keys == {"item.a.price", "item.b.price", "item.c.price", "requires"}


def test_a_mod_that_breaks_a_sound_one_takes_the_blame(mod, loaded):
    content = loaded(
        mod("a", '[enemy.imp]\nextend = "enemy.base"\n[patch.enemy.imp]\nadd.health.hull = -1'),
        mod("b", "[patch.enemy.base]\nset.health.hull = 0.5"),
    )
    assert (only(content.errors).mod, ids(content.mods)) == ("b", ["toy", "a"])
    assert "of mod 'a', once this mod is added" in content.errors[0].cause


def test_a_name_from_a_later_mod_asks_for_requires(mod, loaded):
    content = loaded(mod("a", '[enemy.pup]\nextend = "enemy.imp"'), mod("b", ADDITIONS))
    assert "mod 'b', which loads later; add it to `requires`" in only(content.errors).cause


def test_a_load_does_not_change_another(mod, loaded):
    plain, patched = loaded(), loaded(mod("a", ADDITIONS))
    assert [template(each, "enemy.orb", Health).hull for each in (plain, patched)] == [20, 99]


def test_a_broken_base_loads_nothing(mod):
    content = load([mod("a")], base=mod("game", "[nonsense.x]"))
    assert (content.mods, ids(content.skipped)) == ([], ["a", "game"])


def test_one_path_for_a_list_is_refused(mod):
    with pytest.raises(TypeError, match="list of paths"):
        load(str(mod("a")))
