import os

import pytest

from ecs._util.files import write_atomically


def test_a_file_is_replaced_and_no_draft_is_left(tmp_path):
    file = tmp_path / "save"
    write_atomically(file, b"one")
    write_atomically(file, b"two")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"two")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    file = tmp_path / "save"
    file.write_bytes(b"one")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(file, b"two")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"one")


def test_a_link_is_written_through(tmp_path):
    link, file = tmp_path / "link", tmp_path / "save"
    link.symlink_to(file)
    write_atomically(link, b"one")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"one")


def test_the_next_write_removes_a_killed_ones_draft_and_nothing_else(tmp_path):
    others = [".a[1].notes.tmp", ".b.0123abcd.tmp"]
    for name in ".a[1].0123abcd.tmp", *others:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / ".a[1].89abcdef.tmp").touch()  # still being written
    write_atomically(tmp_path / "a[1]", b"one")
    assert {file.name for file in tmp_path.iterdir()} == {"a[1]", ".a[1].89abcdef.tmp", *others}
