import os
import sys
from pathlib import Path

import pytest

from ecs._util.files import retry_if_locked, write_atomically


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


@pytest.mark.usefixtures("symlinks")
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


@pytest.fixture
def scan(monkeypatch):
    """Hold a file open until the third pause. Off Windows, the refusals are imitated."""
    held, pauses = {}, []

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) % 3 == 0:
            held.popitem()[1].close()

    def refusing(operation):
        def call(*files):
            if held.keys() & files:
                raise PermissionError(13, "Access is denied")
            return operation(*files)

        return call

    monkeypatch.setattr("time.sleep", pause)
    if sys.platform != "win32":
        monkeypatch.setattr("ecs._util.files._PAUSES", (0.1,) * 5)
        monkeypatch.setattr(Path, "replace", refusing(Path.replace))
        monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    yield lambda file: held.update({file: file.open("rb")})
    for stream in held.values():
        stream.close()


def test_a_write_and_a_removal_wait_for_a_scanner(tmp_path, scan):
    write_atomically(file := tmp_path / "save", b"one")
    scan(file)
    write_atomically(file, b"two")
    assert file.read_bytes() == b"two"
    scan(file)
    retry_if_locked(file.unlink)
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_stays_locked_is_left_whole(tmp_path, scan, monkeypatch):
    write_atomically(file := tmp_path / "save", b"one")
    scan(file)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(PermissionError):
        write_atomically(file, b"two")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"one")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_what_is_no_ordinary_file_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="a device or a pipe"):
        write_atomically(pipe, b"one")
    assert (list(tmp_path.iterdir()), pipe.is_fifo()) == ([pipe], True)
