import os
import time

import pytest

from ecs.kernels import store


@pytest.fixture
def left(tmp_path, monkeypatch):
    """Leaves a file as a run so many days ago did."""

    def leave(name, days):
        store.write(name, bytes(100))
        os.utime(store.folder() / name, (time.time() - days * 86400,) * 2)
        store._prune_once.cache_clear()

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return leave


def test_a_file_goes_once_it_is_long_unused(left):
    left("used", days=100)
    store.read("used")
    left("unused", days=100)
    store.write("new", b"")
    assert sorted(file.name for file in store.folder().iterdir()) == ["new", "used"]


def test_the_least_recently_used_make_room(left, monkeypatch):
    for days in 1, 3, 2:
        left(str(days), days)
    monkeypatch.setattr(store, "_MAX_BYTES", 300)
    store.write("new", b"")
    assert [store.read(name) for name in "123"] == [bytes(100), bytes(100), None]
