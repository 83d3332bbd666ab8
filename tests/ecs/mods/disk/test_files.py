import os
import stat
import unicodedata
import zipfile

import pytest

from ecs import Image
from ecs.mods.disk import limits
from tests.ecs.mods.toy import ids, manifest, only, png, values, world_of, write_files, write_zip

FILES = {
    "mod.toml": manifest("a"),
    "mod.py": "from .lib import setup",
    "lib/__init__.py": "def setup(mod): mod.prefabs('star')",
    "données/星.TOML": '[star."étoile"]\nsprite = { image = "étoile" }',
    "art/étoile.PNG": png((0, 0, 255)),
    "README.md": "Thanks!",
}
LITTER = {"__MACOSX/a/._mod.toml": b"\0\5", "a/._x.toml": b"\0\5", "a/.DS_Store": b"\0"}


def under(folder):
    return {folder + name: data for name, data in FILES.items()}


def decomposed():
    return {unicodedata.normalize("NFD", name): data for name, data in FILES.items()}


@pytest.mark.parametrize(
    ("write", "name", "files"),
    [
        (write_files, "Mes mods é 星", FILES),
        (write_files, "a", decomposed()),
        (write_files, "a", FILES | {".git/x.toml": "[", "pyproject.toml": "[project]"}),
        (write_zip, "a.zip", FILES),
        (write_zip, "a.zip", decomposed()),
        (write_zip, "a.zip", {"a-main/": ""} | under("a-main/")),
        (write_zip, "a.zip", under("./")),
        (write_zip, "a.zip", under("a/") | LITTER | {"read me.txt": ""}),
        (write_zip, "a.zip", {name.replace("/", "\\"): x for name, x in under("a/").items()}),
    ],
)
def test_a_mod_reads_the_same_however_it_is_packed(loaded, tmp_path, write, name, files):
    content = loaded(write(tmp_path / name, files))
    assert values(content, "star.étoile")["sprite.image"] == "étoile"
    assert world_of(content).catalog(Image)["étoile"].pixels[0, 0].tolist() == [0, 0, 255, 255]


def test_a_zip_that_was_unpacked_into_a_folder_of_its_own_says_where_the_mod_is(loaded, tmp_path):
    cause = only(loaded(write_files(tmp_path, under("a-main/"))).errors).cause
    assert cause == "has no mod.toml; the mod is in its folder 'a-main'"


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        ({}, "a", "there is no such folder or zip"),
        ({"a/data.toml": ""}, "a", "has no mod.toml"),
        ({"a.zip": "text"}, "a.zip", "is not a folder or a readable zip"),
    ],
)
def test_what_is_no_mod_is_named_by_its_path(loaded, tmp_path, files, path, cause):
    problem = only(loaded(write_files(tmp_path, files) / path).errors)
    assert (problem.mod, problem.cause[: len(cause)]) == (str(tmp_path / path), cause)


@pytest.mark.parametrize("files", [{}, under("a/") | under("b/"), under("a/b/")])
def test_a_zip_must_hold_one_mod(loaded, tmp_path, files):
    assert "has no mod.toml" in only(loaded(write_zip(tmp_path / "a.zip", files)).errors).cause


@pytest.mark.parametrize("name", ["../x.toml", "a/../../x.png", "/x.toml", "C:\\x.toml", "..\\x"])
def test_a_zip_entry_cannot_lead_outside(loaded, tmp_path, name):
    problem = only(loaded(write_zip(tmp_path / "a.zip", FILES | {name: ""})).errors)
    assert problem.file == name.replace(os.sep, "/")  # as zipfile spells it
    assert problem.cause == "is a path to somewhere outside the mod"


def test_a_zip_cannot_hold_a_link(loaded, tmp_path):
    link = zipfile.ZipInfo("x.toml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    content = loaded(write_zip(tmp_path / "a.zip", FILES | {link: "../x.toml"}))
    assert "is a link" in only(content.errors).cause


@pytest.mark.parametrize(("link", "target"), [("x.toml", "outside/x.toml"), ("more", "outside")])
@pytest.mark.usefixtures("symlinks")
def test_a_link_cannot_lead_outside(mod, loaded, tmp_path, link, target):
    write_files(tmp_path, {"outside/x.toml": "[item.secret]"})
    (mod("a") / link).symlink_to(tmp_path / target)
    problem = only(loaded(tmp_path / "a").errors)
    assert (problem.file, problem.cause) == (link, "is a link to somewhere outside the mod")


@pytest.mark.usefixtures("symlinks")
def test_a_mod_may_itself_be_a_link_and_hold_links_to_its_own(mod, loaded, tmp_path):
    folder = mod("a", files={"dot.png": png()})
    (folder / "spot.png").symlink_to("dot.png")
    (folder / "loop").symlink_to(".")
    (tmp_path / "link").symlink_to(folder)
    assert "spot" in world_of(loaded(tmp_path / "link")).catalog(Image)


def test_data_cannot_name_a_file_outside(mod, loaded, tmp_path):
    write_files(tmp_path, {"secret.png": png()})
    content = loaded(mod("a", '[patch.enemy.orb]\nset.sprite.image = "../secret.png"'))
    assert "no image is named '../secret.png'" in only(content.errors).cause


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_unread(mod, loaded):
    os.mkfifo((folder := mod("a")) / "pipe.toml")
    assert only(loaded(folder).errors).cause == "is not an ordinary file"


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ({"big.toml": limits.TEXT_BYTES + 1}, "4 MiB for a file"),
        ({"big.png": limits.FILE_BYTES + 1}, "64 MiB for a file"),
        ({f"{n}.wav": limits.FILE_BYTES for n in range(8)}, "512 MiB unpacked"),
    ],
)
def test_size_is_refused_before_anything_is_read(mod, loaded, tmp_path, monkeypatch, sizes, cause):
    folder = mod("a", files=dict.fromkeys(sizes, ""))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("mod.toml", manifest("a"))
        for name, size in sizes.items():
            os.truncate(folder / name, size)
            archive.writestr(name, "")
            archive.getinfo(name).file_size = size
    read = type(folder).read_bytes
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    monkeypatch.setattr(type(folder), "read_bytes", lambda f: folder not in f.parents and read(f))
    content = loaded(folder, tmp_path / "a.zip")
    assert [problem.cause for problem in content.errors] == [f"is over the limit of {cause}"] * 2


def test_a_zip_that_understates_a_size_is_refused(loaded, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mod.toml", manifest("a") + " " * 100_000)
        archive.getinfo("mod.toml").file_size = len(manifest("a"))
    assert "readable zip" in only(loaded(tmp_path / "a.zip").errors).cause


@pytest.mark.parametrize("write", [write_files, write_zip])
def test_folders_may_nest_to_the_limit_and_no_further(loaded, tmp_path, write):
    def nested(depth):
        return loaded(write(tmp_path / str(depth), FILES | {"d/" * depth + "x.toml": ""}))

    assert ids(nested(limits.FOLDER_DEPTH).mods) == ["toy", "a"]
    assert "16 nested folders" in only(nested(limits.FOLDER_DEPTH + 1).errors).cause


@pytest.mark.parametrize("write", [write_files, write_zip])
def test_too_many_files_are_refused(loaded, tmp_path, monkeypatch, write):
    monkeypatch.setattr(limits, "FILES", 5)
    assert "limit of 5 files" in only(loaded(write(tmp_path / "a", FILES)).errors).cause
