import logging

import pytest

from ecs import App, Position, Scene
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

    class Wish:
        pass

    scene.on_command(Wish, print)
    scene.command(Wish())
    with pytest.raises(TypeError, match="cannot record a Wish"):
        app.frame(0)

    app, scene = App(), Scene()
    app.push(scene)
    app.frame(0.1)
    with pytest.raises(ValueError, match="already run"):
        Recorder(app, scene)
