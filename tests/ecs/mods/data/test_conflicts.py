import pytest

from tests.ecs.mods.toy import only, values


@pytest.fixture
def both(mod, loaded):
    def patch(first, second):
        header = "[patch.enemy.orb]\n"
        return loaded(mod("beta", header + second), mod("alpha", header + first))

    return patch


def test_patches_of_different_fields_both_hold(both):
    content = both("set.health.hull = 30", "set.health = { armour = 5 }")
    orb = values(content, "enemy.orb")
    assert (orb["health.hull"], orb["health.armour"], content.problems) == (30, 5, [])


def test_arithmetic_builds_on_an_earlier_patch(both):
    content = both("set.chase.speed = 5", "multiply.chase.speed = 3")
    assert (values(content, "enemy.orb")["chase.speed"], content.problems) == (15, [])


@pytest.mark.parametrize(
    ("first", "second", "speed"),
    [
        ("set.chase.speed = 1", "set.chase.speed = 2", 2),
        ("multiply.chase.speed = 9", "set.chase.speed = 2", 2),
        ("set.chase.speed = 1", "remove.chase = true", None),
        ("remove.chase = true", "set.chase.speed = 2", 2),
        ("remove.chase.speed = true", "set.chase.speed = 2", 2),
    ],
)
def test_on_one_field_the_later_wins_and_both_are_named(both, first, second, speed):
    content = both(first, second)
    warning = only(content.problems)
    assert warning.severity == "warning"
    assert warning.cause.startswith("mods 'alpha' (data.toml) and 'beta' both change enemy.orb.")
    assert warning.cause.endswith("'beta' loads later and wins")
    assert values(content, "enemy.orb").get("chase.speed") == speed


def test_a_patch_of_what_another_mod_removed_is_only_a_warning(both):
    content = both("remove.chase = true", "multiply.chase.speed = 2")
    assert "mod 'alpha' (data.toml) removed it" in only(content.problems).cause
    assert content.errors == []


def test_a_patch_inside_a_field_that_another_mod_removed_is_only_a_warning(mod, loaded):
    first = mod("alpha", "[patch.rules]\nremove.odds = true")
    content = loaded(first, mod("beta", "[patch.rules]\nadd.odds.rain = 1"))
    assert "mod 'alpha' (data.toml) removed it" in only(content.problems).cause
    assert content.errors == []


def test_a_patch_of_what_another_mod_removed_from_a_parent_is_only_a_warning(mod, loaded):
    imp = '[enemy.imp]\nextend = "enemy.orb"'
    first = mod("alpha", f"{imp}\n[patch.enemy.orb]\nremove.chase = true")
    content = loaded(first, mod("beta", "[patch.enemy.imp]\nadd.chase.speed = 1"))
    assert "mod 'alpha' (data.toml) removed it" in only(content.problems).cause
    assert content.errors == []


def test_two_mods_that_remove_the_same_thing_agree(both):
    assert both("remove.chase = true", "remove.chase = true").problems == []


def test_two_mods_append_to_one_list(mod, loaded):
    paths = [mod(name, f'[patch.enemy.bat]\nappend.label.tags = "{name}"') for name in "ba"]
    content = loaded(*paths)
    bat = values(content, "enemy.bat")
    assert ([bat[f"label.tags.{n}"] for n in range(3)], content.problems) == (["small", *"ab"], [])
