import sys
from types import ModuleType

import pytest

from ecs import Scene, stored_as
from ecs._util.stored_names import MODS_PACKAGE, stored_name
from ecs.saves import SaveFormat

SOURCE = """
from dataclasses import dataclass
from ecs import Component, stored_as

@stored_as("dodger.Health")
class {health}(Component):
    points: int = 3

@dataclass(slots=True)
@stored_as("dodger.Gold")
class {gold}:
    coins: int = 0
"""


def module_of(monkeypatch, name, health="Health", gold="Gold"):
    module = ModuleType(name)
    monkeypatch.setitem(sys.modules, name, module)
    exec(SOURCE.format(health=health, gold=gold), vars(module))
    return module


def test_a_class_is_moved_and_renamed_with_no_migration_and_the_same_digest(monkeypatch, tmp_path):
    scene, later, saves = Scene(), Scene(), SaveFormat("dodger")
    with monkeypatch.context() as earlier:
        old = module_of(earlier, "dodger_old")
        hero = scene.world.spawn(old.Health(7), old.Gold(9))
        saves.write(scene, tmp_path / "a.save")
    new = module_of(monkeypatch, "dodger_new", "Hull", "Purse")
    saves.read(tmp_path / "a.save").load(later)
    assert later.world.get(hero, new.Hull) == new.Hull(7)
    assert later.world.get(hero, new.Purse) == new.Purse(9)
    assert later.world.digest() == scene.world.digest()


def test_a_subclass_has_a_name_of_its_own(monkeypatch):
    class Shield(module_of(monkeypatch, "dodger").Health):
        pass

    assert stored_name(Shield).endswith("<locals>.Shield")


def test_a_mods_name_stays_within_the_mod(monkeypatch):
    module = module_of(monkeypatch, f"{MODS_PACKAGE}1234.leech.mod")
    assert stored_name(module.Health) == "mods.leech.dodger.Health"
    assert stored_name(stored_as("mods.leech.mod.Gold")(module.Gold)) == "mods.leech.mod.Gold"


def test_the_decorator_needs_its_name():
    with pytest.raises(TypeError, match="takes a name"):
        stored_as(Scene)
