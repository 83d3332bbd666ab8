from itertools import permutations

import pytest

from tests.ecs.mods.toy import ids, only


def test_order_is_by_dependency_then_id_whatever_the_folders_and_their_order(mod, loaded):
    paths = [
        mod("a", folder="4", requires=["c"]),
        mod("b", folder="3"),
        mod("c", folder="2"),
        mod("d", folder="1"),
    ]
    orders = {tuple(ids(loaded(*each).mods)) for each in permutations(paths)}
    assert orders == {("toy", "b", "c", "a", "d")}


@pytest.mark.parametrize("key", ["requires", "optional", "after"])
def test_a_mod_follows_one_that_it_names(mod, loaded, key):
    assert ids(loaded(mod("a", **{key: ["b"]}), mod("b")).mods) == ["toy", "b", "a"]


def test_before_puts_a_mod_first(mod, loaded):
    assert ids(loaded(mod("a"), mod("b", before=["a"])).mods) == ["toy", "b", "a"]


@pytest.mark.parametrize("key", ["optional", "before", "after"])
def test_only_a_required_mod_must_be_there(mod, loaded, key):
    content = loaded(mod("a", **{key: ["absent"]}))
    assert (ids(content.mods), content.problems) == (["toy", "a"], [])


def test_a_missing_dependency_is_named(mod, loaded):
    content = loaded(mod("a", requires=["fier"]), mod("fire"))
    assert str(only(content.problems)) == (
        "error: a: mod.toml: requires: needs mod 'fier', which is missing; did you mean 'fire'?"
    )
    assert ids(content.mods) == ["toy", "fire"]


def test_a_cycle_skips_its_members_and_their_dependants(mod, loaded):
    cycle = mod("a", requires=["b"]), mod("b", requires=["a"])
    content = loaded(*cycle, mod("c", requires=["a"]), mod("d"))
    causes = {problem.mod: problem.cause for problem in content.errors}
    assert causes["a"] == causes["b"]
    assert causes["a"].endswith("in a cycle: a -> b -> a")
    assert causes["c"] == "needs mod 'a', which was skipped"
    assert ids(content.mods) == ["toy", "d"]


@pytest.mark.parametrize("lists", [{"before": ["toy"]}, {"requires": ["a"]}, {"after": ["a"]}])
def test_a_mod_that_asks_for_an_impossible_place_is_skipped_alone(mod, loaded, lists):
    content = loaded(mod("a", **lists), mod("b"))
    assert (only(content.errors).mod, ids(content.mods)) == ("a", ["toy", "b"])


def test_a_duplicate_id_names_both_folders_and_loads_neither(mod, loaded):
    first, second = mod("a", folder="one"), mod("a", folder="two")
    content = loaded(second, first)
    assert f"the same id is used by {first} and {second}" in only(content.errors).cause
    assert ids(content.mods) == ["toy"]


def test_a_mod_cannot_displace_the_game_by_taking_its_id(mod, loaded, game):
    content = loaded(mod("toy"))
    assert (only(content.mods).path, only(content.errors).key) == (game, "id")


def test_one_mod_given_twice_is_no_duplicate(mod, loaded):
    folder = mod("a")
    content = loaded(folder, folder / ".." / "a")
    assert (ids(content.mods), content.problems) == (["toy", "a"], [])
