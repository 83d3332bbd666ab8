import json

import pytest

from ecs.mods import load
from tests.ecs.mods.toy import ids, only


def chosen(folder, **lists):
    (folder / "mods.json").write_text(json.dumps(lists))
    return folder / "mods.json"


def version(text, mod_id="b"):
    return {"mod.toml": f'id = "{mod_id}"\nversion = "{text}"'}


@pytest.mark.parametrize("key", ["requires", "optional"])
@pytest.mark.parametrize(
    ("found", "fits"),
    [("1.2", True), ("1.10", True), ("1.5b1", True), ("1.1", False), ("2", False)],
)
def test_a_dependency_must_be_within_its_range(mod, loaded, key, found, fits):
    content = loaded(mod("a", **{key: ["b >=1.2, <2"]}), mod("b", files=version(found)))
    assert ids(content.mods) == ["toy", "b", "a"][: 2 + fits]
    error = f"error: a: mod.toml: {key}: needs mod 'b' >=1.2, <2, but it is '{found}'"
    assert list(map(str, content.problems)) == ([] if fits else [error])


def test_any_text_is_a_version_until_a_range_asks_about_it(mod, loaded):
    others = mod("b", files=version("spring")), mod("c", requires=["b"])
    content = loaded(mod("a", requires=["b>=1"]), *others)
    assert only(content.errors).cause.endswith("it is 'spring', which cannot be compared")
    assert ids(content.mods) == ["toy", "b", "c"]


def test_a_mod_for_another_version_of_the_game_is_skipped_before_its_code_runs(mod, loaded):
    content = loaded(
        mod("a", files={"mod.py": "1 / 0"}, game_version=">=2"), mod("b", game_version="~=1.0")
    )
    assert only(content.errors).cause == "needs the game >=2, but it is '1'"
    assert ids(content.mods) == ["toy", "b"]


@pytest.mark.parametrize(
    ("of_a", "of_b", "kept"),
    [
        (["b"], [], "b"),
        ([], ["a"], "a"),
        (["b"], ["a"], "a"),
        (["b<1"], [], "ab"),
        (["z"], [], "ab"),
    ],
)
def test_the_mod_that_declares_a_conflict_gives_way(mod, loaded, of_a, of_b, kept):
    content = loaded(mod("a", conflicts=of_a), mod("b", conflicts=of_b))
    assert ids(content.mods) == ["toy", *kept]
    causes = [f"conflicts with mod '{kept}'; switch one of them off"] * (2 - len(kept))
    assert [each.cause for each in content.errors] == causes


def test_a_mod_that_is_off_runs_no_code_conflicts_with_none_and_is_no_error(mod, game, tmp_path):
    off = mod("b", "[broken", {"mod.py": "1 / 0"})
    content = load(
        [mod("a", conflicts=["b"]), off, mod("c", requires=["b"])],
        base=game,
        choices=chosen(tmp_path, off=["b", "toy"]),
    )
    assert [ids(each) for each in (content.mods, content.off, content.skipped)] == [
        ["toy", "a"],
        ["b"],
        ["c"],
    ]
    assert only(content.problems).cause == "needs mod 'b', which is switched off"


def test_a_chosen_order_holds_as_far_as_the_manifests_allow(mod, game, tmp_path):
    paths = [mod("a"), mod("b"), mod("c", requires=["a"]), mod("d")]
    assert ids(
        load(paths, base=game, choices=chosen(tmp_path, order=["c", "b", "gone", "a"])).mods
    ) == ["toy", *"bacd"]


@pytest.mark.parametrize("key", ["requires", "optional"])
def test_a_mod_may_load_before_one_that_it_depends_on(mod, loaded, key):
    content = loaded(mod("a"), mod("b", before=["a"], **{key: ["a"]}))
    assert (ids(content.mods), content.problems) == (["toy", "b", "a"], [])


@pytest.mark.parametrize("broken", [{"data.toml": "enemy.x = 1"}, {"mod.py": "1 / 0"}])
def test_it_is_skipped_if_that_one_then_fails(mod, loaded, broken):
    chain = mod("b", requires=["a"], before=["a"]), mod("c", requires=["b"], before=["b"])
    content = loaded(mod("a", files=broken), *chain)
    assert ids(content.mods) == ["toy"]
    assert content.errors[-1].cause == "needs mod 'b', which was skipped"


def test_a_forced_mod_loads_though_it_is_off(mod, game, tmp_path):
    choices, paths = chosen(tmp_path, off=["a", "b"]), [mod("a"), mod("b")]
    assert ids(load(paths, base=game, choices=choices, forced=paths[1:]).mods) == ["toy", "b"]


def test_damaged_choices_are_set_aside_with_a_warning(mod, game, tmp_path):
    content = load([mod("a")], base=game, choices=chosen(tmp_path, off="a"))
    assert ids(content.mods) == ["toy", "a"]
    assert str(only(content.problems)).startswith("warning: The list of mods is damaged")
    assert (tmp_path / "mods.damaged-1.json").read_text() == '{"off": "a"}'
