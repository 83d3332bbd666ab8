"""Whatever is in a mod's data, `load` reports it and the rest of the game still works."""

import random
import re

import pytest

from ecs import Prefab
from tests.ecs.mods.toy import DEFINITIONS, ids, manifest, png, scene_of, write_zip

ROUNDS = 150

PATHS = {
    "enemy": """health health.hull health.armour chase chase.speed chase.mood chase.flies drops
        drops.loot label label.tags label.tags.0 badge.rank sprite sprite.image sprite.tint
        sprite.blend collider.layer collider.radius lifetime.left time_scale.factor extend abstract
        "toy:health".hull "" helth""",
    "item": """price actions actions.0 actions.0.hull actions.1.action actions.9 summons needs
        sound size size.0 size."²" name extend abstract""",
    "rules": "waves waves.0 least most odds odds.rain odds.rain.x extend",
}
NAMES = {"enemy": ["orb", "bat", "base", "a", "b"], "item": ["potion", "a", "b"]}
LIKELY = "1 2 0.5 true {}"
ODD = """0 1 -1 2.5 1e308 -1e308 nan inf 9223372036854775807 0xFFFFFFFFFFFFFFFFF true false
    2020-01-01 07:00:00 "" "calm" "dot" "chase" "health.hull" "enemy.orb" "enemy.base" "enemy.a"
    "item.a" "item.potion" "\\u0000" [] [1,2] [[]] [{}] ["enemy.bat"] ["hull","hull.x"] {} {hull=1}
    {hul=1} {0=true} {0={hull=2}} {action="heal"} {action=1} [{action="shout",txt=1}] {x={y=1}}"""
VALUES = LIKELY.split(), ODD.split()
OPERATIONS = "set", "set", "add", "multiply", "append", "remove", "remove", "only_with"


def random_line(dice, mod_id):
    kind = dice.choice(list(PATHS))
    path, value = dice.choice(PATHS[kind].split()), dice.choice(dice.choice(VALUES))
    if dice.random() < 0.7:
        name = f".{dice.choice(NAMES[kind])}" if kind in NAMES else ""
        key = f"patch.{kind}{name}.{dice.choice(OPERATIONS)}.{path}"
    else:
        key = f"{kind}.{mod_id}.{path}"
    return f"{key.rpartition('.')[0] if dice.random() < 0.1 else key} = {value}\n"


def damaged(dice, data):
    start = dice.randrange(len(data))
    return data[:start] + dice.randbytes(dice.randrange(3)) + data[start + dice.randrange(4) :]


def assert_playable(content):
    assert ids(content.mods)[0] == "toy"
    assert bool(content.errors) == bool(content.skipped)
    assert all(str(problem).isprintable() for problem in content.problems)
    world = scene_of(content).world
    for prefab in world.catalog(Prefab):
        assert world.has(prefab.spawn(world), type(prefab.components[0]))
        assert content.explain(prefab.name)


def test_random_definitions_and_patches(mod, loaded):
    """Two mods grow by the lines that load, so that later lines meet what earlier ones did."""
    dice, kept = random.Random(1), 0
    texts = {
        name: f'enemy.{name}.extend = "enemy.bat"\nitem.{name}.extend = "item.potion"\n'
        for name in "ab"
    }
    folders = [mod(*each) for each in texts.items()]
    for _ in range(ROUNDS):
        name = dice.choice("ab")
        mod(name, longer := texts[name] + random_line(dice, name))
        assert_playable(content := loaded(*folders))
        if not content.errors:
            texts[name], kept = longer, kept + 1
        mod(name, texts[name])
    assert 5 < kept < ROUNDS


@pytest.mark.parametrize("file", ["mod.toml", "data.toml", "x.png", "the zip"])
def test_damaged_bytes(loaded, tmp_path, file):
    dice, path = random.Random(file), tmp_path / "a.zip"
    own = re.sub(r"(enemy|item)\.", r"\1.a_", DEFINITIONS).replace("[rules]", "[patch.rules.set]")
    files = {"mod.toml": manifest("a").encode(), "data.toml": own.encode(), "x.png": png()}
    assert loaded(write_zip(path, files)).problems == []
    whole = path.read_bytes()
    for _ in range(ROUNDS // 5):
        if file in files:
            write_zip(path, files | {file: damaged(dice, files[file])})
        else:
            path.write_bytes(damaged(dice, whole))
        assert_playable(loaded(path))
