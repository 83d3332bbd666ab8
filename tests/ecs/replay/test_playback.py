import functools
import logging
import math
import threading
from dataclasses import dataclass

import numpy as np
import pygame
import pytest

import ecs.world.digest as digest
from ecs import App, Clock, Phase, Position, Scene, system
from ecs.replay import Playback, Recorder, Replay
from ecs.replay import file as replay_file
from tests.ecs.replay.toy import Pay, Rules, build, fiddle, played, recording
from tests.ecs.rig import add


@pytest.fixture
def file(tmp_path):
    return tmp_path / "toy.replay"


def record_steadily(file, frames=60, dt=1 / 60, **options):
    app, scene, recorder = recording(**options)
    for _ in range(frames):
        app.frame(dt)
    recorder.save(file)
    return scene


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_player_and_a_host_do_is_played_back_once(file, seed):
    app, scene, recorder = recording(digest_every=7)
    fiddle(app, scene, seed, frames=150)
    recorder.save(file)
    again, playback = played(file)
    assert playback.verify() is None
    assert again.world.digest() == scene.world.digest()
    assert (again.command_log, again.time.raw_elapsed) == (
        scene.command_log,
        scene.time.raw_elapsed,
    )
    assert again.time.steps > 30


def test_a_change_of_rules_is_named_at_the_very_step_where_it_first_matters(file):
    record_steadily(file, frames=10, dt=0.1, digest_every=10)
    assert played(file, Rules(thrust=1))[1].verify() is None  # no key was held
    difference = played(file, Rules(gust_at=37))[1].verify()
    assert (difference.step, difference.since) == (37, 37)
    assert "first at step 37" in str(difference)


@pytest.mark.parametrize("rule", ["toll_at", "roll_at", "mark_at"])
def test_a_resource_a_random_stream_or_a_tag_is_named_at_its_step_too(file, rule):
    record_steadily(file, digest_every=25)
    difference = played(file, Rules(**{rule: 33}))[1].verify()
    assert (difference.step, difference.since) == (33, 33)


@pytest.mark.parametrize(("fine_at", "found", "since"), [(33, 50, 25), (57, 60, 50)])
def test_a_difference_in_an_object_is_found_by_the_next_digest(file, fine_at, found, since):
    record_steadily(file, digest_every=25)
    difference = played(file, Rules(fine_at=fine_at))[1].verify()
    assert (difference.step, difference.since) == (found, since)
    assert f"last was at step {since}" in str(difference)


def test_frames_that_now_run_fewer_steps_differ(file):
    record_steadily(file)
    scene, playback = played(file)
    scene.time.freeze_for(0.5)
    assert "ran 31 steps, and were recorded running 60" in str(playback.verify())


def test_a_command_that_the_game_has_lost_is_a_difference(file):
    app, scene, recorder = recording()
    scene.command(Pay(3))
    app.frame(0)
    recorder.save(file)
    assert "no longer takes the command" in str(Playback(Replay.load(file), Scene()).verify())


@pytest.mark.parametrize("digest_every", [None, 5])
def test_a_crash_happens_again_until_it_is_fixed(file, digest_every):
    rules = Rules(fail_at=15)
    app, _, recorder = recording(rules, digest_every=digest_every)
    app.frame(0.1), app.frame(0.1)
    with pytest.raises(ZeroDivisionError) as crash:
        app.frame(0.1)
    recorder.save(file, crash.value)
    replay = Replay.load(file)
    assert replay.crash == "ZeroDivisionError: no wind in system 'fly'"
    scene, playback = played(file, replay.setup(Rules))
    with pytest.raises(ZeroDivisionError):
        playback.verify()
    assert scene.time.steps == 15
    assert played(file)[1].verify() is None


def test_it_is_watched_in_real_time_whatever_the_viewer_presses(file):
    recorded = record_steadily(file, frames=144, dt=1 / 144)
    scene = build()
    playback = Playback(Replay.load(file), scene, rate=2)
    playback.input.press("right")
    for _ in range(10):
        playback.frame(0.025)
    assert (scene.time.steps, playback.finished) == (30, False)
    while playback.scenes:
        playback.frame(0.025)
    assert (playback.difference, scene.world.digest()) == (None, recorded.world.digest())


@pytest.mark.parametrize("dt", [1 / 144, 0.1])
def test_each_sound_is_heard_once_at_any_frame_rate(file, dt):
    record_steadily(file, frames=30)
    scene, playback = played(file)
    add(scene, lambda tick: tick.app.playlist.plays.append(tick.time.steps))
    heard = []
    while playback.scenes:
        playback.frame(dt)
        heard += playback.playlist.plays
    assert heard == list(range(1, 31))


def test_a_group_that_is_set_once_is_heard_among_many_frames(file):
    record_steadily(file, frames=6)
    scene, playback = played(file)
    add(scene, lambda tick: tick.time.steps == 2 and tick.audio.group("music", volume=0.5))
    playback.frame(0.1)
    assert playback.playlist.groups["music"].volume == 0.5


def test_the_recording_ends_when_the_scene_leaves(file):
    app, scene, recorder = recording()
    scene.command(Pay(1))
    app.frame(0.1)
    app.replace(Scene())
    scene.world.spawn(Position())
    app.frame(0.1)
    recorder.save(file)
    assert (Replay.load(file).seconds, played(file)[1].verify()) == (0.1, None)


def test_a_full_replay_keeps_its_beginning(file, monkeypatch, caplog):
    monkeypatch.setattr(replay_file, "SIZE_LIMIT", 4000)
    with caplog.at_level(logging.WARNING):
        record_steadily(file, frames=200)
    assert "the replay is full" in caplog.text
    assert 50 < Replay.load(file).steps < 100
    assert played(file)[1].verify() is None


def test_misuse_is_named():
    app, scene, _ = recording()
    with pytest.raises(ValueError, match="already being recorded"):
        Recorder(app, scene)
    with pytest.raises(ValueError, match="digest_every"):
        Recorder(app, Scene(), digest_every=0)

    app, scene = App(), Scene()
    app.push(scene)
    app.frame(0.1)
    with pytest.raises(ValueError, match="already run"):
        Recorder(app, scene)


class Moody:
    def __getattr__(self, name):
        raise KeyError(name)


@dataclass
class Holder:
    held: object
    count: int = 0


def holding(make, pace=1):
    scene = Scene()
    resource = scene.world.add_resource(Holder(make(scene)))
    scene.world.spawn(Holder(make(scene)))

    @system(clock=Clock.SIM)
    def count(tick):
        resource.count += pace

    scene.add_system(count)
    return scene


def stale(scene):
    scene.world.despawn(scene.world.spawn(position := Position()))
    return position


def chain(scene):
    return functools.reduce(lambda held, _: Holder(held), range(2000), None)


@pytest.mark.parametrize(
    "make",
    [
        lambda scene: threading.Lock(),
        lambda scene: pygame.Surface((1, 1)),
        lambda scene: [scene, scene.world, scene.time, logging.getLogger(), pygame],
        lambda scene: (step for step in range(3)),
        lambda scene: 10**5000,
        lambda scene: Moody(),
        stale,
        chain,
    ],
)
def test_whatever_a_game_holds_it_is_recorded_and_the_rest_is_checked(file, caplog, make):
    app, scene = App(), holding(make)
    recorder = Recorder(app, scene, digest_every=2)
    app.push(scene)
    app.frame(0.05)
    recorder.save(file)
    assert Playback(Replay.load(file), holding(make)).verify() is None
    assert Playback(Replay.load(file), holding(make, pace=2)).verify().step == 1
    assert not caplog.records


def test_state_that_raises_when_it_is_read_ends_the_checks_and_not_the_game(file, caplog):
    class Trap(dict):
        def items(self):
            raise OSError("no")

    app, scene = App(), holding(lambda scene: Trap())
    recorder = Recorder(app, scene)
    app.push(scene)
    app.frame(0.05)
    recorder.save(file)
    assert caplog.messages == ["the replay has no checks from step 1: OSError: no"]
    assert Playback(Replay.load(file), holding(lambda scene: Trap())).verify() is None


def test_a_command_that_cannot_be_stored_ends_the_recording_and_not_the_game(file):
    app, scene, recorder = recording()
    app.frame(0.05)
    wishes = []
    scene.on_command(Holder, lambda tick, wish: wishes.append(wish))
    scene.command(Holder(threading.Lock()))
    app.frame(0.05)
    recorder.save(file)
    assert (len(wishes), Replay.load(file).steps, played(file)[1].verify()) == (1, 3, None)
    assert "the command Holder is not plain data" in Replay.load(file).stopped_by


def test_numbers_from_numpy_are_recorded(file):
    app, scene, recorder = recording()
    scene.command(Pay(np.int64(3)))
    app.input.move_pointer(np.float32(1), np.float64(2))
    app.speed = np.float32(2)
    app.frame(np.float32(0.05))
    recorder.save(file)
    again, playback = played(file)
    assert (playback.verify(), again.command_log[-1][1]) == (None, Pay(3))


def test_a_replay_of_format_1_is_checked_as_it_was_hashed(file, monkeypatch):
    def shared(scene):
        return [list(range(100))] * 100

    with monkeypatch.context() as earlier:
        earlier.setattr(replay_file, "FORMAT", 1)
        earlier.setattr(digest, "_MOST_REPEATED", math.inf)
        app, scene = App(), holding(shared)
        recorder = Recorder(app, scene)
        app.push(scene)
        app.frame(0.05)
        recorder.save(file)
    assert Playback(Replay.load(file), holding(shared)).verify() is None


def test_typed_text_is_played_back(file):
    def typing():
        scene = Scene()
        typed = scene.world.add_resource([])
        read = system(clock=Clock.RAW, phase=Phase.INPUT)(lambda t: typed.extend(t.read_text()))
        scene.add_system(read)
        return scene, typed

    app, (scene, _), (again, typed) = App(), typing(), typing()
    recorder = Recorder(app, scene)
    app.push(scene)
    app.frame(0.02)
    app.input.type_text("Zoë")
    app.frame(0.02)
    recorder.save(file)
    assert (Playback(Replay.load(file), again).verify(), "".join(typed)) == (None, "Zoë")


@pytest.mark.parametrize(
    "host",
    [
        lambda app, scene: app.input.type_text("\udc80"),
        lambda app, scene: app.input.move_pointer(math.nan, 0),
        lambda app, scene: scene.command(Holder({1, 2})),
    ],
)
def test_a_frame_that_could_not_be_played_back_ends_the_recording_before_it(file, host):
    app, scene, recorder = recording()
    scene.on_command(Holder, lambda tick, wish: None)
    app.frame(0.05)
    host(app, scene)
    app.frame(0)
    recorder.save(file)
    assert "a frame that cannot be stored" in Replay.load(file).stopped_by
    assert played(file)[1].verify() is None
