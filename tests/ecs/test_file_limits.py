"""Small saves and replays that ask for a great deal of memory, read in a process that has 1 GiB."""

import gzip
import subprocess
import sys
import zlib

import msgspec
import numpy as np
import pytest

from ecs import App, Position, Scene
from ecs.replay import Recorder
from ecs.saves import SaveError, SaveFormat, limits
from ecs.saves.document import Block
from ecs.saves.file import decode_document, write_document
from ecs.snapshots.graph import Node

SAVES = SaveFormat("g")
READER = """
import pathlib, resource
from ecs import Scene
from ecs.replay import Playback, Replay, ReplayError
from ecs.saves import SaveError, SaveFormat

used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**30, used + 2**30))
for file in sorted(pathlib.Path().iterdir()):
    try:
        if file.suffix == ".save":
            SaveFormat("g").read(file).load(Scene())
        else:
            Playback(Replay.load(file), Scene())
        print(file, "is read")
    except (SaveError, ReplayError) as error:
        print(error)
"""


def many(item, count):
    return b"\xdd" + count.to_bytes(4) + item * count


def keyed(depth, width):
    """A set that holds a tuple of tuples."""
    tuples = [Node("tuple", None, [[level + 2]] * width) for level in range(depth)]
    nodes = [Node("set", None, [[1]]), *tuples, Node("tuple", None, [])]
    return {"nodes": nodes, "resources": {"builtins.set": 0}}


def write_saves(folder, monkeypatch):
    SAVES.write(Scene(), empty := folder / "empty.save")
    head, document = empty.read_bytes()[:15], decode_document(empty, empty.read_bytes())
    body = zlib.decompress(empty.read_bytes()[15:])
    bombs = {
        "lists": many(b"\x90", 60_000_000),
        "maps": many(b"\x81\x00" * 20 + b"\x80", 300_000),
    }
    for name, bomb in bombs.items():
        swollen = body.replace(b"\xa5about\x80", b"\xa5about\x81\xa1a" + bomb)
        (folder / f"{name}.save").write_bytes(head + zlib.compress(swollen, 1))
    ids = np.arange(1, 5_000_001)
    wide = Block(ids, {"ecs.stock.sprite.Sprite": {}, "ecs.stock.motion.Velocity": {}})
    changes = {
        "defaults": {"tables": [wide], "next_id": 2**40},
        "streams": {"nodes": [Node("random", None, [[0]])] * 400_000},
        "deep": keyed(10_000, 1),
        "wide": keyed(50, 2),
    }
    monkeypatch.setattr(limits, "MEMORY_LIMIT", 2**50)
    monkeypatch.setattr(zlib, "compress", lambda data, whole=zlib.compress: whole(data, 1))
    for name, change in changes.items():
        write_document(folder / f"{name}.save", msgspec.structs.replace(document, **change))


def write_replays(folder):
    Recorder(App(), Scene(), setup="here").save(empty := folder / "empty.replay")
    head, lists = gzip.decompress(empty.read_bytes()), b"[" + b"[]," * 10_000_000 + b"[]]"
    bombs = {
        "frames": head + b'{"dt":0}\n' * 6_000_000,
        "setup": head.replace(b'"here"', lists),
        "command": head + b'{"dt":0,"commands":[["a",' + lists + b"]]}\n",
        "long": head + (b'{"dt":0,"commands":[["a",' + lists[:30_001] + b"[]]]]}\n") * 600,
    }
    for name, bomb in bombs.items():
        (folder / f"{name}.replay").write_bytes(gzip.compress(bomb, 1))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory in Linux's way")
def test_each_is_refused_with_its_limit(tmp_path, displayless_env, monkeypatch):
    write_replays(tmp_path)
    write_saves(tmp_path, monkeypatch)
    command = [sys.executable, "-c", READER]
    said = subprocess.check_output(command, cwd=tmp_path, env=displayless_env, text=True)
    expands = "cannot be read: it would expand to more than the 768 MiB that a save may"
    values = "has more than the limit of 1,000,000 values in a line"
    assert dict(line.split(" ", 1) for line in said.splitlines()) == {
        **dict.fromkeys(["empty.save", "empty.replay", "long.replay"], "is read"),
        **dict.fromkeys(["lists.save", "maps.save", "defaults.save", "streams.save"], expands),
        **dict.fromkeys(["setup.replay", "command.replay"], values),
        "deep.save": "cannot be read: a key in it is nested more than 5,000 deep",
        "wide.save": "cannot be read: its keys hold more than 100,000,000 values",
        "frames.replay": "has more than the limit of 5,000,000 frames",
    }


def test_a_save_that_would_be_refused_is_not_written(tmp_path, monkeypatch):
    scene = Scene()
    scene.world.spawn_batch(10_000, Position())
    monkeypatch.setattr(limits, "MEMORY_LIMIT", 2**20)
    with pytest.raises(SaveError, match="cannot be written: it would expand"):
        SAVES.write(scene, tmp_path / "a.save")


def test_every_kind_of_value_is_passed_over_whole(monkeypatch):
    sizes = 0, 1, 2, 4, 8, 16, 20, 40, 300, 70_000
    values = [None, True, 0.5, *(sign * 2**bits for sign in (1, -1) for bits in range(0, 63, 4))]
    values += [kind for n in sizes for kind in (b"\xdd" * n, "ݐ" * n, [0] * n)]
    values += [msgspec.msgpack.Ext(1, b"\xdd" * n) for n in sizes]
    values += [dict.fromkeys(range(n)) for n in sizes]
    without, with_one = (msgspec.msgpack.encode([values, last]) for last in (0, []))
    assert limits.decoded_bytes(with_one) - limits.decoded_bytes(without) == limits._LIST
