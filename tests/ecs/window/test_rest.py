from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from ecs import App, Clock, MotionPlugin, Phase, Position, Scene, Velocity, system
from ecs.replay import Playback, Recorder, Replay
from ecs.ui import Menu
from ecs.window.pacing import Pacer
from ecs.window.software_screen import SoftwareScreen

pytestmark = pytest.mark.usefixtures("dummy_display")


def post(kind, **fields):
    return partial(pygame.event.post, pygame.Event(kind, fields))


def walking():
    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def slow_down(tick):
        if tick.input.focus_lost:
            tick.time.scale_by(0.5, duration=1)

    scene = Scene()
    scene.add_plugin(MotionPlugin())
    scene.add_system(slow_down)
    scene.world.spawn(Position(), Velocity(1, 0))
    return scene


@pytest.fixture
def app():
    app = App(size=(16, 9))
    app.push(walking())
    return app


@pytest.fixture
def play(app, monkeypatch):
    """Runs three seconds on a clock of its own, and lists the turns that ran a frame and drew."""

    def run(script):
        now, seen = SimpleNamespace(time=0.0, turn=0), SimpleNamespace(frames=[], draws=[])

        def sleep(seconds):
            now.time, now.turn = now.time + seconds, now.turn + 1
            (script | {180: post(pygame.QUIT)}).get(now.turn, lambda: None)()

        pacer = partial(Pacer, clock=lambda: now.time, sleep=sleep)
        monkeypatch.setattr("ecs.window.loop.Pacer", pacer)
        monkeypatch.setattr(SoftwareScreen, "draw", lambda *_: seen.draws.append(now.turn))
        monkeypatch.setattr(SoftwareScreen, "present", lambda _: presented.append(now.turn))
        presented = []
        app.run(after_frame=lambda: seen.frames.append(now.turn))
        assert presented == seen.draws
        return seen

    return run


def last_second(turns):
    return sum(turn >= 120 for turn in turns)


def test_a_game_in_play_never_rests(play):
    seen = play({})
    assert seen.frames == seen.draws == list(range(180))


@pytest.mark.parametrize("how", ["pause", "menu", "halt"])
def test_a_paused_game_runs_and_draws_twelve_frames_a_second_after_the_first(app, play, how):
    pausing = {
        "pause": app.scenes[0].time.pause,
        "menu": lambda: app.push(Menu("Paused", {"Resume": app.pop})),
        "halt": lambda: setattr(app, "halted", True),
    }
    seen = play({10: pausing[how]})
    assert seen.draws[:65] == list(range(65))
    assert last_second(seen.frames) == last_second(seen.draws) == 12


def test_a_rest_loses_no_real_time_even_with_a_short_max_frame(app, play):
    app._max_frame, time = 0.04, app.scenes[0].time
    seen = play({1: time.pause})
    assert last_second(seen.frames) < 40
    assert time.raw_elapsed == pytest.approx(3, abs=0.04)


@pytest.mark.parametrize("turn", range(100, 105))
def test_input_is_answered_in_the_turn_that_it_comes(app, play, turn):
    seen = play({1: app.scenes[0].time.pause, turn: post(pygame.MOUSEMOTION, pos=(1, 1))})
    assert set(range(turn, turn + 55)) <= set(seen.draws)


def test_a_held_key_keeps_it_awake(app, play):
    seen = play({1: app.scenes[0].time.pause, 2: post(pygame.KEYDOWN, scancode=pygame.KSCAN_DOWN)})
    assert last_second(seen.draws) == 60


def test_a_jittering_stick_and_a_timer_do_not_keep_it_awake(app, play):
    jitter = post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=0, value=200)
    script = dict.fromkeys(range(2, 180), jitter) | {1: app.scenes[0].time.pause}
    seen = play(script | dict.fromkeys((150, 151), post(pygame.USEREVENT)))
    assert last_second(seen.draws) == 12
    assert {150, 151} <= set(seen.frames)


@pytest.mark.parametrize(
    ("event", "draws"),
    [(pygame.WINDOWFOCUSLOST, 12), (pygame.WINDOWMINIMIZED, 0), (pygame.WINDOWHIDDEN, 0)],
)
def test_a_game_that_nobody_watches_draws_less_and_runs_every_frame(play, event, draws):
    seen = play({10: post(event)})
    assert (seen.frames, last_second(seen.draws)) == (list(range(180)), draws)


def test_what_becomes_of_another_window_is_no_cause_to_rest_or_quit(play):
    kinds = pygame.WINDOWHIDDEN, pygame.WINDOWFOCUSLOST, pygame.WINDOWCLOSE
    seen = play({turn: post(kind, window=None) for turn, kind in enumerate(kinds, 10)})
    assert seen.draws == list(range(180))


def test_a_paused_game_that_is_hidden_runs_a_frame_a_second(app, play):
    seen = play({1: app.scenes[0].time.pause, 10: post(pygame.WINDOWMINIMIZED)})
    assert (last_second(seen.frames), last_second(seen.draws)) == (1, 0)


def test_a_paused_game_that_has_been_left_draws_once_a_second(app, play, monkeypatch):
    monkeypatch.setattr("ecs.window.rest._SECONDS_ATTENDED", 1.5)
    assert last_second(play({1: app.scenes[0].time.pause}).draws) == 1


def test_a_paused_game_with_no_focus_draws_once_a_second_and_loses_no_real_time(app, play):
    time = app.scenes[0].time
    seen = play({1: time.pause, 10: post(pygame.WINDOWFOCUSLOST)})
    assert last_second(seen.draws) == 1
    assert 10 <= last_second(seen.frames) <= 13
    assert time.raw_elapsed == pytest.approx(3, abs=app.max_frame)


def test_a_restored_window_draws_at_once(play):
    seen = play({10: post(pygame.WINDOWMINIMIZED), 100: post(pygame.WINDOWRESTORED)})
    assert seen.draws == [*range(10), *range(100, 180)]


def test_resting_can_be_turned_off(app, play):
    app.rests = False
    assert last_second(play({1: app.scenes[0].time.pause}).draws) == 60


def test_a_rest_changes_no_digest_and_the_lost_focus_is_replayed(app, play, tmp_path):
    digests = []
    for app.rests in False, True:
        app.quit()
        recorder = Recorder(app, scene := walking())
        app.push(scene)
        play({10: post(pygame.WINDOWFOCUSLOST), 20: scene.time.pause, 152: scene.time.resume})
        digests.append((scene.time.steps, scene.world.digest()))
        recorder.save(tmp_path / "run.replay")
        assert Playback(Replay.load(tmp_path / "run.replay"), walking()).verify() is None
    assert digests[0] == digests[1]
