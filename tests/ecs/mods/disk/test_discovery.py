import sys

from ecs.mods import discover
from tests.ecs.mods.toy import ids, manifest, write_files, write_zip


def test_the_mods_folder_gives_its_folders_and_zips(mod, loaded, tmp_path):
    mod("b")
    write_zip(tmp_path / "a.ZIP", {"mod.toml": manifest("a")})
    write_files(tmp_path, dict.fromkeys(["notes.txt", "._a.zip", ".git/x", "__MACOSX/x"], ""))
    content = loaded(*discover(tmp_path))
    assert (ids(content.mods), content.problems) == (["toy", "a", "b"], [])


def test_an_absent_folder_has_no_mods(tmp_path):
    assert discover(tmp_path / "absent") == []


def test_an_entry_point_names_a_package_that_is_not_imported(loaded, tmp_path, monkeypatch, caplog):
    files = {
        "fire-1.dist-info/METADATA": "Name: fire\nVersion: 1\n",
        "fire-1.dist-info/entry_points.txt": "[toy.mods]\nfire = toy_fire.data\nlost = toy_lost\n",
        "toy_fire/__init__.py": "1 / 0",
        "toy_fire/data/mod.toml": manifest("fire"),
    }
    monkeypatch.syspath_prepend(write_files(tmp_path, files))
    assert ids(loaded(*discover(entry_point_group="toy.mods")).mods) == ["toy", "fire"]
    assert "toy_fire" not in sys.modules
    assert caplog.messages == ["mod 'lost' names 'toy_lost', which is not a package"]
