import pytest


def test_each_value_says_who_set_it(mod, loaded):
    content = loaded(
        mod("a", "[patch.enemy.bat]\nset.chase.speed = 5\nadd.sprite.scale = 1"),
        mod("b", "[patch.enemy.bat]\nmultiply.chase.speed = 2"),
    )
    rows = {row.key: (row.value, str(row.source)) for row in content.explain("enemy.bat")}
    expected = {
        "chase.speed": (10, "b (data.toml): multiplied by 2; after a (data.toml): set"),
        "chase.mood": ("angry", "toy (toy.toml): defined"),
        "health.armour": (2, "toy (toy.toml): defined, inherited from enemy.base"),
        "sprite.image": ("dot", "toy (toy.toml): defined, inherited from enemy.orb"),
        "sprite.scale": (2, "a (data.toml): added 1; after the default"),
        "position.x": (0, "default"),
    }
    assert {key: rows[key] for key in expected} == expected


def test_settings_are_explained_in_full(loaded):
    assert [(row.key, row.value, row.source.mod) for row in loaded().explain("rules")] == [
        ("waves.0", "enemy.orb", "toy"),
        ("waves.1", "enemy.bat", "toy"),
        ("least", 1, ""),
        ("most", 9, ""),
        ("odds.rain", 0.5, "toy"),
    ]


def test_an_unknown_name_gets_a_suggestion(loaded):
    with pytest.raises(KeyError, match=r"did you mean 'enemy\.orb'"):
        loaded().explain("enemy.orc")
