"""Patches by pattern, and those that remove a whole definition."""

import pytest

from ecs import Prefab
from ecs.saves import SaveError, SaveFormat
from tests.ecs.mods.toy import Drops, Health, Item, ids, only, scene_of, values, world_of

TOUGHER = 'patch.enemy."*".multiply.health.hull = 2\n'
NO_BAT = "patch.enemy.bat.remove = true\npatch.rules.remove.waves = 'enemy.bat'\n"
IMPS = """
enemy.imp = { extend = "enemy.bat" }
enemy.big = { extend = "enemy.imp", health.hull = 100 }
enemy.rock = { health.hull = 7 }
"""


def hulls(content):
    return {each.name: each.try_get(Health).hull for each in world_of(content).catalog(Prefab)}


def test_a_pattern_changes_each_match_once_whatever_it_inherits(mod, loaded):
    content = loaded(mod("a", IMPS), mod("b", TOUGHER), mod("c", TOUGHER))
    assert list(hulls(content).values()) == [80, 80, 80, 400, 28]
    assert content.problems == []


def test_a_child_that_does_not_match_inherits_it_and_later_mods_are_not_matched(mod, loaded):
    content = loaded(mod("a", 'patch.enemy."b*".add.health.hull = 1'), mod("b", IMPS))
    assert list(hulls(content).values()) == [20, 21, 21, 100, 7]


def test_it_passes_over_a_match_that_lacks_the_field_or_item(mod, loaded):
    patches = """
    patch.enemy."*".multiply.chase.speed = 2
    patch.enemy."*".remove.label.tags = "large"
    patch.item."*".add.actions.5.hull = 1
    """
    content = loaded(mod("a", IMPS + patches))
    assert (values(content, "enemy.imp")["chase.speed"], content.problems) == (60, [])
    assert "chase.speed" not in values(content, "enemy.rock")


def test_a_star_in_a_list_is_every_item(mod, loaded):
    content = loaded(mod("a", 'patch.item.potion.multiply.size."*" = 3'))
    assert world_of(content).catalog(Item)["item.potion"].size == (3, 3)


def test_a_misspelt_field_is_one_error_and_no_match_is_a_warning(mod, loaded):
    misspelt = loaded(mod("a", 'patch.enemy."*".add.helth.hull = 1'))
    assert only(misspelt.problems).key == "patch.enemy.*.add.helth"
    unmatched = loaded(mod("b", 'patch.enemy."z*".remove = true'))
    assert (
        str(only(unmatched.problems)) == "warning: b: data.toml: patch.enemy.z*: matches no enemy"
    )


def test_a_removed_definition_is_gone_and_its_children_stay(mod, loaded):
    content = loaded(mod("a", IMPS), mod("b", NO_BAT + 'patch.item."*".remove = true'))
    assert list(hulls(content)) == ["enemy.orb", "enemy.imp", "enemy.big", "enemy.rock"]
    assert list(world_of(content).catalog(Item)) == []
    with pytest.raises(KeyError, match="is removed by mod 'b'"):
        content.explain("enemy.bat")


def test_the_remover_is_skipped_if_an_earlier_mod_still_refers_to_it(mod, loaded):
    content = loaded(mod("a", "patch.enemy.bat.remove = true"))
    assert str(only(content.problems)) == (
        "error: a: rules.waves.1: refers to 'enemy.bat', which mod 'a' (data.toml) removes "
        "(in toy.toml of mod 'toy', once this mod is added)"
    )


def test_a_later_mod_that_refers_to_it_is_skipped_and_one_that_patches_it_is_warned(mod, loaded):
    later = (
        mod("b", "item.egg.summons = 'enemy.bat'"),
        mod("c", "patch.enemy.bat.add.health.hull = 1"),
    )
    content = loaded(mod("a", NO_BAT), *later)
    assert ids(content.mods) == ["toy", "a", "c"]
    assert [each.cause for each in content.problems] == [
        "refers to 'enemy.bat', which mod 'a' (data.toml) removes",
        "changes what mod 'a' (data.toml) has removed",
    ]


def test_settings_cannot_be_removed(mod, loaded):
    assert "cannot be removed" in only(loaded(mod("a", "patch.rules.remove = true")).errors).cause


def test_a_save_keeps_what_needs_it_until_it_is_back(mod, loaded, tmp_path):
    saves, file = SaveFormat("toy"), tmp_path / "slot.save"
    first, without, again = map(scene_of, [loaded(), loaded(mod("a", NO_BAT)), loaded()])
    nest = first.world.spawn(Drops(first.world.catalog(Prefab)["enemy.bat"]), Health(3))
    saves.write(first, file)
    assert saves.read(file).load(without) == ["enemy.bat"]
    assert not without.world.exists(nest)
    saves.write(without, file)
    saves.read(file).load(again)
    assert again.world.get(nest, Drops).loot.name == "enemy.bat"


def test_a_save_that_cannot_do_without_it_is_refused_and_names_the_mod(mod, loaded, tmp_path):
    saves, file, scene = SaveFormat("toy"), tmp_path / "slot.save", scene_of(loaded())
    scene.world.add_resource([scene.world.catalog(Prefab)["enemy.bat"]])
    saves.write(scene, file)
    with pytest.raises(SaveError, match=r"needs enemy\.bat, which the mod 'a' removes"):
        saves.read(file).load(scene_of(loaded(mod("a", NO_BAT))))
