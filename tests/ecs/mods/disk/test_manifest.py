import pytest

from ecs.mods import ModInfo, load
from tests.ecs.mods.toy import ids, only, write_files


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
    """
    content = load([write_files(tmp_path, {"mod.toml": text})])
    expected = ModInfo("Żar-2", "1.0 beta", tmp_path, "炎", "Hot.", (), ("a",), ("b",), ("c",))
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
