import gzip
import math
import pickle
from dataclasses import dataclass
from pathlib import Path

import pytest

from ecs import Scene
from ecs._util.stored_names import stored_name
from ecs.replay import Playback, Replay, ReplayError
from ecs.replay import file as replay_file
from tests.ecs.replay.toy import Pay, Rules, fiddle, played, recording

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def file(tmp_path):
    app, scene, recorder = recording(Rules(thrust=5))
    fiddle(app, scene, seed=1, frames=10)
    recorder.save(tmp_path / "toy.replay")
    return tmp_path / "toy.replay"


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is not a replay"),
        (lambda data: b"\x89PNG\r\n", "is not a replay"),
        (lambda data: pickle.dumps({"version": 1}), "is not a replay"),
        (lambda data: gzip.compress(b"\xff notes"), "is not a replay"),
        (edited(b"hitstop replay", b"hitstop save"), "is not a replay"),
        (edited(b'"version":2}\n{', b'"version":3}\n['), "is from a newer version"),
        (edited(b'"dt":', b'"dt":-'), "is damaged"),
        (edited(b'"setup":', b'"setup":' + b"[" * 100_000), "is damaged"),
        (lambda data: data[:-8] + bytes(8), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(file, spoil, cause):
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    with pytest.raises(ReplayError, match=f"toy.replay {cause}"):
        Replay.load(file)
    assert file.read_bytes() == spoilt


def test_a_file_cut_anywhere_is_cut_short(file):
    whole = file.read_bytes()
    for length in range(2, len(whole), 3):
        file.write_bytes(whole[:length])
        with pytest.raises(ReplayError, match="is cut short"):
            Replay.load(file)


def test_the_size_limit_is_on_what_a_file_unpacks_to(file, monkeypatch):
    monkeypatch.setattr(replay_file, "SIZE_LIMIT", 2**20)
    file.write_bytes(file.read_bytes() + gzip.compress(b"\n" * 2**20))
    with pytest.raises(ReplayError, match="more than the limit of 1 MiB"):
        Replay.load(file)


def test_the_setup_comes_back_as_the_type_asked_for(file):
    assert Replay.load(file).setup(Rules) == Rules(thrust=5)
    with pytest.raises(ReplayError, match="not a replay of this game"):
        Replay.load(file).setup(Pay)


def test_an_infinity_in_the_setup_comes_back(file):
    recording(Rules(thrust=-math.inf))[2].save(file)
    assert Replay.load(file).setup(Rules) == Rules(thrust=-math.inf)


@dataclass
class Spend:
    amount: int


def test_commands_follow_the_migrations_that_came_after_the_recording(file):
    pay = stored_name(Pay)
    renames = [{pay: None}, {f"{pay}.coins": "amount"}, {pay: stored_name(Spend)}]
    app, scene, recorder = recording(migrations=renames[:1])
    scene.command(Pay(3))
    app.frame(0)
    recorder.save(file)
    replay, later = Replay.load(file, migrations=renames), Scene()
    later.on_command(Spend, lambda tick, spend: None)
    Playback(replay, later).verify()
    assert (replay.version, later.command_log) == (2, [(0, Spend(3))])
    with pytest.raises(ReplayError, match="is from a newer version of the game"):
        Replay.load(file)


def test_trouble_with_the_disk_is_named(tmp_path):
    with pytest.raises(ReplayError, match="cannot be read: No such file"):
        Replay.load(tmp_path / "none.replay")
    with pytest.raises(ReplayError, match="cannot be written: No such file"):
        recording()[2].save(tmp_path / "none" / "a.replay")


@pytest.mark.parametrize("version", range(1, replay_file.FORMAT + 1))
def test_a_replay_of_each_format_version_still_verifies(version):
    """Each is 150 frames of `fiddle`. Its sums and digests are part of the format."""
    scene, playback = played(FIXTURES / f"format-{version}.replay")
    assert (playback.verify(), playback.finished, scene.time.steps > 30) == (None, True, True)


def test_in_format_1_an_effect_that_names_no_clock_is_on_raw_time():
    _, playback = played(FIXTURES / "format-1.replay", clock=None)
    assert (playback.verify(), playback.finished) == (None, True)
