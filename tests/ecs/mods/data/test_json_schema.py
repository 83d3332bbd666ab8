import tomllib

import pytest
from jsonschema import Draft7Validator

from ecs.mods import load, manifest_schema
from tests.ecs.mods.toy import DEFINITIONS, manifest


@pytest.fixture(scope="module")
def accepts(game):
    validator = Draft7Validator(load(base=game).schema())
    return lambda text: validator.is_valid(tomllib.loads(text))


def test_the_schemas_are_json_schema(loaded):
    assert Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(loaded().schema())
    assert Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(manifest_schema())


def test_the_games_definitions_are_valid(accepts):
    assert accepts(DEFINITIONS)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ('enemy.x."toy:health" = { hull = 3, armour = 2.0 }', True),
        ('patch.enemy.orb.remove = ["chase.speed"]', True),
        ("patch.enemy.orb.add.health.hull = -1", True),
        ("patch.item.potion.multiply.actions.0.hull = 2", True),
        ('patch.item.potion.remove.actions = { action = "heal" }', True),
        ('patch.rules.append.waves = "enemy.orb"', True),
        ("patch.rules.remove.odds.rain = true", True),
        ("enemy.x.helth.hull = 1", False),
        ("enemy.x.health.hull = -1", False),
        ('enemy.x.health = { hull = 1, armour = "2" }', False),
        ('patch.enemy.orb.set.chase.mood = "sad"', False),
        ("patch.enemy.orb.divide.health.hull = 2", False),
        ('item.x.actions = [{ action = "shout", hull = 1 }]', False),
        ("item.x.size = [1, 2, 3]", False),
        ("item.x.price = 1001", False),
    ],
)
def test_the_schema_and_the_loader_agree(accepts, mod, loaded, text, right):
    assert (accepts(text), not loaded(mod("a", text)).errors) == (right, right)


def test_the_manifests_schema_knows_its_keys():
    validator = Draft7Validator(manifest_schema())
    assert validator.is_valid(tomllib.loads(manifest("a", requires=["b"])))
    assert not validator.is_valid(tomllib.loads(manifest("a", needs=["b"])))
