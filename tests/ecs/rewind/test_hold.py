import pytest

from ecs import App, Clock, MotionPlugin, Phase, Position, Scene, Velocity, system
from ecs.replay import Playback, Recorder, Replay
from ecs.testing import Harness


@system(clock=Clock.RAW, phase=Phase.INPUT)
def turn_back(tick):
    if tick.input.held("rewind"):
        tick.scene.rewind.hold(speed=2)


def running():
    """The runner goes one unit a step."""
    scene = Scene()
    scene.add_plugin(MotionPlugin())
    scene.add_system(turn_back)
    scene.world.spawn(Position(), Velocity(60, 0))
    scene.rewind.record(seconds=2)
    return scene


def x_of(game):
    return game.world.gather(Position)[Position].x[0]


def test_it_runs_back_smoothly_and_goes_on_from_a_snapshot():
    game, shown = Harness(running()), []
    game.frames(100)
    with game.holding("rewind"):
        for _ in range(10):
            game.frames()
            shown.append(x_of(game))
    assert shown == pytest.approx(range(100, 80, -2))
    game.frames(2)
    assert game.scene.rewind.progress is None
    assert x_of(game) == pytest.approx(game.scene.time.steps) == 78 + 1
    assert game.scene.rewind.back_to(1000)
    assert game.scene.time.steps == 78, "the future that was undone is forgotten"


def test_it_waits_at_the_oldest_snapshot_and_needs_one():
    game = Harness(running())
    assert not game.scene.rewind.hold()
    game.frames(300)
    with game.holding("rewind"):
        game.seconds(3)
        assert (x_of(game), game.scene.rewind.progress) == (pytest.approx(180), 1)


def test_a_replay_repeats_it(tmp_path):
    app, scene = App(), running()
    recorder = Recorder(app, scene, setup=0)
    app.push(scene)
    game = Harness(app, fps=47)
    game.seconds(1.5)
    with game.holding("rewind"):
        game.seconds(0.4)
    game.seconds(0.5)
    assert scene.time.steps < 80
    recorder.save(tmp_path / "held.replay")
    assert Playback(Replay.load(tmp_path / "held.replay"), running()).verify() is None


def test_a_step_cannot_hold_it():
    @system(clock=Clock.SIM)
    def too_late(tick):
        tick.scene.rewind.hold()

    game = Harness(running())
    game.scene.add_system(too_late)
    with pytest.raises(RuntimeError, match=r"phase=Phase\.INPUT"):
        game.frames()
