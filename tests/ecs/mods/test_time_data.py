"""Zones and group effects written in TOML, for a mod's own components."""

import pytest

from ecs import App, Position, Prefab
from tests.ecs.mods import toy

BENDERS = """
[enemy.tar]
extend = "enemy.base"
time_zone = { factor = 0.5, radius = 10, only = "chase" }

[enemy.bell]
extend = "enemy.base"
time_effect = { factor = 0.25, target = "toy:label", duration = 1, clock = "sim" }

[enemy.watch]
extend = "enemy.base"
time_effect = { factor = 0, exclude = ["drops"] }
"""


def test_they_work_with_no_code(mod, loaded):
    scene, app = toy.scene_of(loaded(mod("a", BENDERS))), App()
    app.push(scene)

    def spawn(name):
        return scene.world.catalog(Prefab)[f"enemy.{name}"].spawn(scene.world, Position())

    orb, bat, _, bell = map(spawn, ("orb", "bat", "tar", "bell"))
    assert list(map(scene.time.scale_for, (orb, bat, bell))) == [0.5, 0.125, 1]
    for _ in range(10):
        app.frame(0.1)
    spawn("watch")
    assert list(map(scene.time.scale_for, (orb, bat))) == [0, 0.5]
    spawn("bell")
    assert scene.time.explain(bat)[3].time_left == 1


def test_a_group_is_patched_and_explained_by_name(mod, loaded):
    patch = """[patch.enemy.watch]
append.time_effect.exclude = "health"
remove.time_effect.exclude = "drops"
"""
    values = toy.values(loaded(mod("a", BENDERS), mod("b", patch)), "enemy.watch")
    assert {key: value for key, value in values.items() if "exclude" in key} == {
        "time_effect.exclude.0": "health"
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('time_zone = { factor = 1, radius = 1, only = "chaze" }', "did you mean 'chase'"),
        ("time_zone = { factor = 1, radius = -1 }", "radius must be finite and at least 0"),
        ("time_effect = { target = 3 }", "must be a name in quotes"),
        ("time_effect = { owner = 3 }", "has no field 'owner'"),
    ],
)
def test_errors_are_named(mod, loaded, line, words):
    content = loaded(mod("a", f'[enemy.tar]\nextend = "enemy.base"\n{line}'))
    assert words in str(toy.only(content.errors))
