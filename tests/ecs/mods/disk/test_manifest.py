from dataclasses import replace

import pytest

from ecs.mods import ModInfo, load
from tests.ecs.mods.toy import ids, only, values, write_files, write_zip


def test_every_key_is_read(tmp_path):
    text = """
    id = "Żar-2"
    version = "1.0 beta"
    name = "炎"
    description = "Hot."
    requires = []
    optional = ["a", "a"]
    before = ["b"]
    after = ["c"]
    conflicts = ["d<2"]
    author = "Żaneta"
    homepage = "https://example.org"
    game_version = ">=1"
    """
    content = load([write_files(tmp_path, {"mod.toml": text})])
    expected = ModInfo("Żar-2", "1.0 beta", tmp_path, "炎", "Hot.", (), ("a",), ("b",), ("c",))
    expected = replace(
        expected, author="Żaneta", homepage="https://example.org", game_version=">=1"
    )
    expected = replace(expected, conflicts=("d",), ranges={("conflicts", "d"): "<2"})
    assert (content.mods, content.problems) == ([expected], [])


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ('version = "1"', "id", "is missing"),
        ('id = "a"', "version", "is missing"),
        ('id = "a"\nversion = 1.10', "version", "must be text in quotes"),
        ('id = "my mod"\nversion = "1"', "id", "letters, digits"),
        ('id = "../a"\nversion = "1"', "id", "letters, digits"),
        ('id = ""\nversion = "1"', "id", "letters, digits"),
        ('id = "ecs"\nversion = "1"', "id", "is the engine's"),
        ('id = "a"\nversion = "1"\nrequire = []', "require", "did you mean 'requires'?"),
        ('id = "a"\nversion = "1"\nrequires = "b"', "requires", "must be a list of ids"),
        ('id = "a"\nversion = "1"\nafter = [3]', "after", "unlike 3"),
        ('id = "a"\nversion = "1"\nrequires = ["b 1.2"]', "requires", "did you mean 'b >=1.2'?"),
        ('id = "a"\nversion = "1"\nrequires = ["b => 1"]', "requires", "is not a range"),
        ('id = "a"\nversion = "1"\noptional = ["b>1", "b<3"]', "optional", "lists 'b' twice"),
        ('id = "a"\nversion = "1"\nbefore = ["b>1"]', "before", "letters, digits"),
        ('id = "a"\nversion = "1"\ngame_version = "0.2"', "game_version", 'such as ">=1.2"'),
        ('id = "a\nversion = "1"', "", "line 1"),
    ],
)
def test_an_error_names_its_key_and_cause(tmp_path, loaded, text, key, cause):
    content = loaded(write_files(tmp_path, {"mod.toml": text}))
    problem = only(content.problems)
    assert (problem.severity, problem.file, problem.key) == ("error", "mod.toml", key)
    assert cause in problem.cause
    assert (ids(content.mods), only(content.skipped).path) == (["toy"], tmp_path)


def test_all_its_errors_are_named_at_once(tmp_path):
    content = load([write_files(tmp_path, {"mod.toml": "id = 3\nnme = 'x'"})])
    assert {problem.key for problem in content.errors} == {"id", "version", "nme"}


@pytest.mark.parametrize("write", [write_files, write_zip])
def test_file_names_may_be_in_any_case(tmp_path, loaded, write):
    files = {
        "Mod.TOML": 'id = "a"\nversion = "1"',
        "MOD.PY": "def setup(mod): mod.prefabs('pet')",
        "Pets.TOML": "pet.cat.health.hull = 9",
        "PyProject.toml": "[project]",
    }
    assert values(loaded(write(tmp_path / "a", files)), "pet.cat")["health.hull"] == 9


def test_two_manifests_that_differ_in_case_are_refused(tmp_path, loaded):
    files = dict.fromkeys(["mod.toml", "mod.TOML"], 'id = "a"\nversion = "1"')
    content = loaded(write_zip(tmp_path / "a.zip", files))
    assert only(content.errors).cause == "is the name of two files"
