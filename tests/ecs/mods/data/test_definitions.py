import pytest

from ecs import Position, Prefab
from tests.ecs.mods.toy import (
    Chase,
    Drops,
    Heal,
    Health,
    Item,
    Label,
    Mood,
    Rules,
    Shout,
    only,
    template,
    world_of,
)

# One line of `[enemy.x]` or `[item.x]` each: the key that is blamed, and part of the cause.
ENEMY_ERRORS = {
    "helth = { hull = 1 }": ("helth", "no component is named 'helth'; did you mean 'health'?"),
    "health.hul = 1": ("health.hul", "did you mean 'hull'?"),
    "health.zzz = 1": ("health.zzz", "it has hull, armour"),
    "health = 5": ("health", "must be a table"),
    'health.hull = "5"': ("health.hull", "must be a number, not '5'"),
    "health.hull = true": ("health.hull", "must be a number, not true"),
    "health.hull = 2020-01-01": ("health.hull", "must be a number, not 2020-01-01"),
    "health.hull = -1": ("health.hull", ">= 0.0, not -1"),
    "health.hull = nan": ("health.hull", "must be a finite number, not nan"),
    "health.hull = inf": ("health.hull", "must be a finite number, not inf"),
    "health.armour = 1.5": ("health.armour", "must be a whole number, not 1.5"),
    "health.armour = 1e30": ("health.armour", "must fit in 64 bits"),
    "chase.speed = 1e39": ("chase.speed", "not 1e+39"),
    "chase.speed = -2e9": ("chase.speed", "must be at most 1e+09 in size"),
    "chase.speed = 1e-300": ("chase.speed", "must be 0 or at least 1e-09 in size"),
    "chase.flies = 1": ("chase.flies", "must be true or false, not 1"),
    'chase.mood = "Angry"': ("chase.mood", "did you mean 'angry'?"),
    "drops = {}": ("drops.loot", "is missing, and has no default"),
    'drops.loot = "enemy.orc"': ("drops.loot", "did you mean 'enemy.orb'?"),
    'drops.loot = "orb"': ("drops.loot", "did you mean 'enemy.orb'?"),
    'drops.loot = "item.potion"': ("drops.loot", "no prefab is named 'item.potion'"),
    'drops.loot = "enemy.base"': ("drops.loot", "is abstract"),
    'sprite.image = "ghost"': ("sprite.image", "no image is named 'ghost'"),
    'sprite.image = "dot.png"': ("sprite.image", "did you mean 'dot'?"),
    'sprite.image = "art/round/dot.png"': ("sprite.image", "did you mean 'dot'?"),
    "sprite.tint = 0xFF0000FF": ("sprite.tint", "<= 16777215"),
    "sprite.tint = -1": ("sprite.tint", ">= 0, not -1"),
    "sprite.opacity = 255": ("sprite.opacity", "<= 1.0, not 255"),
    "sprite.scale = -1": ("sprite.scale", ">= 0.0, not -1"),
    "lifetime.left = -1": ("lifetime.left", ">= 0.0, not -1"),
    'label.tags = "big"': ("label.tags", "must be a list"),
    "label.tags = ['a', 2]": ("label.tags.1", "must be text in quotes, not 2"),
    "abstract = 0": ("abstract", "must be true or false"),
    'extends = "enemy.orb"': ("extends", "did you mean 'extend'?"),
}
ITEM_ERRORS = {
    "price = 1001": ("price", "<= 1000, not 1001"),
    "size = [1]": ("size", "needs at least 2 items, not 1"),
    "size = [1, 2, 3]": ("size", "takes at most 2 items, not 3"),
    'name = "y"': ("name", "cannot be written"),
    "actions = [{ hull = 1 }]": ("actions.0", "needs the name of an action"),
    'actions = [{ action = "hael" }]': ("actions.0", "did you mean 'heal'?"),
    'actions = [{ action = "heal" }]': ("actions.0.hull", "is missing"),
    'sound = "ding"': ("sound", "no sound is named 'ding'"),
    'extends = "item.potion"': ("extends", "did you mean 'extend'?"),
    'extend = "item.potoin"': ("extend", "did you mean 'item.potion'?"),
    'extend = "enemy.orb"': ("extend", "no Item is named 'enemy.orb'"),
    'extend = ["item.potion"]': ("extend", "must be one name"),
    'extend = "item.x"': ("extend", "in a cycle: item.x -> item.x"),
}


def test_extend_merges_field_by_field_through_every_ancestor(loaded):
    content = loaded()
    assert template(content, "enemy.bat", Health) == Health(hull=20, armour=2)
    assert template(content, "enemy.bat", Chase) == Chase(30, Mood.ANGRY, flies=True)
    assert template(content, "enemy.bat", Position) == Position()
    assert template(content, "enemy.orb", Chase) == Chase(30)


def test_a_child_replaces_a_list_and_may_come_before_its_parent(mod, loaded):
    files = {"z.toml": '[enemy.mum]\nextend = "enemy.bat"'}
    content = loaded(mod("a", '[enemy.pup]\nextend = "enemy.mum"\nlabel.tags = ["tiny"]', files))
    assert template(content, "enemy.pup", Label) == Label("Bat", ["tiny"])


def test_a_long_chain_of_extends_loads(mod, loaded):
    chain = "".join(f'[item.i{n}]\nextend = "item.i{n + 1}"\n' for n in range(1200))
    content = loaded(mod("a", chain + "[item.i1200]\nprice = 7"))
    assert world_of(content).catalog(Item)["item.i0"].price == 7


def test_the_scene_gets_what_is_concrete_with_its_references_resolved(loaded):
    world = world_of(loaded())
    orb, bat = world.catalog(Prefab)
    assert (orb.name, bat.name) == ("enemy.orb", "enemy.bat")
    assert world.get(bat.spawn(world), Drops).loot is orb
    assert world.resource(Rules) == Rules([orb, bat], odds={"rain": 0.5})
    assert list(world.catalog(Item)) == [Item("item.potion", 10, (Heal(hull=5), Shout()))]


def test_a_scene_that_changes_its_settings_changes_no_other(loaded):
    content = loaded()
    world_of(content).resource(Rules).waves.clear()
    assert len(world_of(content).resource(Rules).waves) == 2


def test_prefabs_may_refer_to_each_other_in_a_cycle(mod, loaded):
    content = loaded(mod("a", '[patch.enemy.orb]\nset.drops.loot = "enemy.bat"'))
    orb, bat = world_of(content).catalog(Prefab)
    assert (orb.try_get(Drops).loot, bat.try_get(Drops).loot) == (bat, orb)


def test_every_fault_is_one_error_and_all_come_at_once(mod, loaded):
    cases = [("enemy", 'extend = "enemy.orb"\n', *each) for each in ENEMY_ERRORS.items()]
    cases += [("item", "", *each) for each in ITEM_ERRORS.items()]
    files, expected = {}, {}
    for n, (kind, header, line, (key, cause)) in enumerate(cases):
        files[f"{n}.toml"] = f"[{kind}.x]\n{header}{line}".replace(".x", f".x{n}")
        expected["a", f"{n}.toml", f"{kind}.x{n}.{key}"] = cause.replace(".x", f".x{n}")
    errors = loaded(mod("a", files=files)).errors
    assert sorted((each.mod, each.file, each.key) for each in errors) == sorted(expected)
    assert [e for e in errors if expected[e.mod, e.file, e.key] not in e.cause] == []


@pytest.mark.parametrize(
    ("data", "key", "cause"),
    [
        ("[enemies.x]", "enemies", "did you mean 'enemy'?"),
        ("[[enemy]]", "enemy", "must hold tables written [enemy.name]"),
        ("[enemy.x]", "enemy.x.health", "every enemy needs one"),
        ("[enemy.orb]", "enemy.orb", "by mod 'toy'; change it with [patch.enemy.orb]"),
        ("[rules]", "rules", "change it with [patch.rules]"),
        ("[patch.rules]\nset.least = 10", "rules", "least is more than most"),
        ('[item.x]\nneeds = "item.y"\n[item.y]\nneeds = "item.x"', "item.x", "only prefabs"),
        (
            '[enemy.hen]\nextend = "enemy.egg"\n[enemy.egg]\nextend = "enemy.hen"',
            "enemy.hen.extend",
            "in a cycle: enemy.hen -> enemy.egg -> enemy.hen",
        ),
    ],
)
def test_an_error_in_a_whole_table_is_named(mod, loaded, data, key, cause):
    problem = only(loaded(mod("a", data)).errors)
    assert (problem.mod, problem.file, problem.key) == ("a", "data.toml", key)
    assert cause in problem.cause


def test_a_name_defined_twice_names_both_files(mod, loaded):
    problem = only(loaded(mod("a", "[item.x]", {"more.toml": "[item.x]"})).errors)
    assert str(problem) == "error: a: more.toml: item.x: is already defined in data.toml"
