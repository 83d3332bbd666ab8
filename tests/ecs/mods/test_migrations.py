import pytest

from ecs.saves import SaveFormat
from tests.ecs.mods.toy import only, scene_of

OLD = """
from ecs import Component

class Tick(Component):
    rate: float = 0.0
    age: int = 0

def setup(mod):
    mod.on_scene(lambda scene: scene.world.spawn(Tick(7, 1)))
"""
NEW = """
from ecs import Clock, Component, system

class Leech(Component):
    drain: float = 0.0

@system(clock=Clock.SIM)
def feed(tick): ...

def setup(mod):
    mod.system(feed)
    mod.on_scene(lambda scene: scene.world.add_resource({"kind": Leech}))
    for each in %r:
        mod.migration(each)
"""


@pytest.mark.parametrize("prefix", ["", "mod.", "mods.my_mod.mod."])
@pytest.mark.parametrize("at_once", [True, False])
def test_keys_may_leave_out_the_mods_prefix(mod, loaded, tmp_path, prefix, at_once):
    fields = {f"{prefix}Tick.rate": "drain", f"{prefix}Tick.age": None}
    kind = {f"{prefix}Tick": f"{prefix}Leech"}
    saves, file = SaveFormat("toy"), tmp_path / "slot.save"
    saves.write(scene_of(loaded(mod("my-mod", files={"mod.py": OLD}))), file)
    content = loaded(
        mod("my-mod", files={"mod.py": NEW % ([fields | kind] if at_once else [fields, kind])})
    )
    scene = scene_of(content)
    leech = scene.world.resource(dict)["kind"]
    saves.read(file).load(scene)
    assert ([each.drain for _, (each,) in scene.world.each(leech)], content.problems) == ([7], [])


@pytest.mark.parametrize(
    ("key", "new", "cause"),
    [
        ("Leach.rate", "drain", "nothing is named 'Leach'; did you mean 'Leech'?"),
        ("mods.a.Leech.rate", "drain", "nothing is named 'mods.a.Leech'; did you mean 'Leech'?"),
        ("mod.Leach.rate", None, "nothing is named 'mod.Leach'; did you mean 'Leech'?"),
        ("Leech.rate", "drian", "Leech has no field 'drian'; did you mean 'drain'?"),
        ("Tick", "Leach", "nothing is named 'Leach'; did you mean 'Leech'?"),
        (
            "mods.b.mod.Tick",
            "Leech",
            "this mod's names start with 'mods.a.', which may be left out",
        ),
        ("enemy.moth", "enemy.bats", "nothing is named 'enemy.bats'; did you mean 'enemy.bat'?"),
        ("enmy.moth", None, "nothing is named 'enmy'"),
    ],
)
def test_a_key_that_can_match_nothing_is_warned_of(mod, loaded, key, new, cause):
    problem = only(loaded(mod("a", files={"mod.py": NEW % [{key: new}]})).problems)
    assert (problem.severity, problem.key) == ("warning", key)
    assert problem.cause.startswith(f"this migration matches nothing: {cause}")


def test_definitions_and_systems_may_be_renamed_again_or_dropped(mod, loaded):
    first = {"enemy.moth": "enemy.owl", "item.egg": None, "eat": "feed", "Gone.x": "y"}
    history = [first, {"enemy.owl": "enemy.bat", "Gone": None, "mod.Other": None}]
    assert loaded(mod("a", files={"mod.py": NEW % history})).problems == []
