import pytest

from ecs import Prefab
from tests.ecs.mods.toy import Chase, Health, Item, Rules, ids, only, template, values, world_of

GONE = "gone"


@pytest.mark.parametrize(
    ("name", "patch", "key", "value"),
    [
        ("enemy.orb", "set.health.hull = 7", "health.hull", 7),
        ("enemy.orb", "set.health = { hull = 7 }", "health.armour", 2),
        ("enemy.orb", 'set.drops = { loot = "enemy.bat" }', "drops.loot", "enemy.bat"),
        ("enemy.orb", "set.label = {}", "label.text", ""),
        ("enemy.orb", "add.health.hull = -5", "health.hull", 15),
        ("enemy.orb", "add.sprite.scale = 2", "sprite.scale", 3),
        ("enemy.orb", "multiply.health.hull = 1.5", "health.hull", 30),
        ("enemy.orb", "multiply.health.armour = 1.4", "health.armour", 3),
        ("enemy.orb", "add.health.hull = 1\nmultiply.health.hull = 2", "health.hull", 42),
        ("enemy.orb", "multiply.health.hull = 2\nadd.health.hull = 1", "health.hull", 41),
        ("enemy.orb", "remove.chase = true", "chase.speed", GONE),
        ("enemy.orb", 'remove = "chase"', "chase.speed", GONE),
        ("enemy.orb", 'remove = ["sprite", "chase.speed"]', "chase.speed", 10),
        ("enemy.orb", "remove.drops = true", "drops.loot", GONE),
        ("enemy.bat", 'append.label.tags = "a"', "label.tags.1", "a"),
        ("enemy.bat", 'append.label.tags = ["a", "b"]', "label.tags.2", "b"),
        ("enemy.bat", "set.label.tags = []", "label.tags", []),
        ("rules", 'remove.waves = "enemy.orb"', "waves.0", "enemy.bat"),
        ("rules", 'set.waves.0 = "enemy.bat"', "waves.0", "enemy.bat"),
        ("rules", "set.odds.snow = 0.1", "odds.rain", 0.5),
        ("rules", "remove.odds.rain = true", "odds", {}),
        ("item.potion", "multiply.actions.0.hull = 2", "actions.0.hull", 10),
        ("item.potion", 'append.actions = { action = "heal", hull = 1 }', "actions.2.hull", 1),
        ("item.potion", 'remove.actions = { action = "heal" }', "actions.0.action", "shout"),
        ("item.potion", "remove.actions.0 = true", "actions.0.action", "shout"),
        ("item.potion", 'set.actions.0 = { action = "shout" }', "actions.0.hull", GONE),
        ("item.potion", "add.size.1 = 2", "size.1", 3),
    ],
)
def test_each_operation_changes_its_field(mod, loaded, name, patch, key, value):
    content = loaded(mod("a", f"[patch.{name}]\n{patch}"))
    assert (values(content, name).get(key, GONE), content.problems) == (value, [])


def test_patches_reach_the_objects_of_a_scene(mod, loaded):
    data = """
    patch.enemy.base.add.health.armour = 1
    patch.item.potion.multiply.price = 2
    patch.rules.append.waves = "enemy.orb"
    """
    world = world_of(loaded(mod("a", data)))
    orb, bat = world.catalog(Prefab)
    assert world.get(bat.spawn(world), Health) == Health(20, armour=3)
    assert world.catalog(Item)["item.potion"].price == 20
    assert world.resource(Rules).waves == [orb, bat, orb]


def test_a_patch_of_a_child_leaves_its_parent(mod, loaded):
    content = loaded(mod("a", "[patch.enemy.bat]\nmultiply.chase.speed = 2"))
    assert [template(content, f"enemy.{n}", Chase).speed for n in ("orb", "bat")] == [30, 60]


@pytest.mark.parametrize(
    ("patch", "key", "cause"),
    [
        ("mutliply.health.hull = 2", "mutliply", "did you mean 'multiply'?"),
        ("health.hull = 2", "health", "as in set.health"),
        ("set.helth.hull = 2", "set.helth", "did you mean 'health'?"),
        ("add.health.hull = -21", "add.health.hull", "the result must be a number >= 0"),
        ("multiply.health.hull = 1e9", "multiply.health.hull", "must be at most 1e+09"),
        ("multiply.health.hull = nan", "multiply.health.hull", "must be a finite number"),
        ('add.health.hull = "2"', "add.health.hull", "must be a number"),
        ("add.chase.flies = 1", "add.chase.flies", "is not a number"),
        ("add.badge.rank = 1", "add.badge", "has no badge to change; use `set`"),
        ("append.health.hull = 1", "append.health.hull", "is not a list"),
        ("remove.health.hull = 1", "remove.health.hull", "must be true"),
        ('set.label.tags.1 = "a"', "set.label.tags.1", "is no index of this list"),
    ],
)
def test_an_error_names_the_patch(mod, loaded, patch, key, cause):
    problem = only(loaded(mod("a", f"[patch.enemy.bat]\n{patch}")).errors)
    assert (problem.mod, problem.file, problem.key) == ("a", "data.toml", f"patch.enemy.bat.{key}")
    assert cause in problem.cause


@pytest.mark.parametrize("path", ["health", "health.hull"])
def test_removing_what_is_required_is_the_patchers_error(mod, loaded, path):
    content = loaded(mod("a", f"[patch.enemy.bat]\nremove.{path} = true"))
    assert (only(content.errors).mod, content.errors[0].key) == ("a", f"enemy.bat.{path}")


def test_a_patch_of_nothing_suggests_a_name(mod, loaded):
    content = loaded(mod("a", "[patch.enemy.orc]\nset.health.hull = 1"))
    assert "did you mean 'enemy.orb'?" in only(content.errors).cause


def test_a_patch_for_an_optional_mod_applies_only_with_it(mod, loaded):
    patcher = mod("a", '[patch.item.gem]\nonly_with = "b"\nadd.price = 1', optional=["b"])
    assert (ids(loaded(patcher).mods), loaded(patcher).problems) == (["toy", "a"], [])
    assert values(loaded(patcher, mod("b", "[item.gem]")), "item.gem")["price"] == 2
