"""A pygame program's own calls, made while `app.run` has the window."""

import re

import pygame
import pytest

from ecs import App, Clock, Phase, Scene, Sound, system
from ecs.replay import Playback, Recorder, Replay
from ecs.sound.speaker import Speaker
from ecs.window import open_window

pytestmark = pytest.mark.usefixtures("dummy_display")


@pytest.fixture
def app():
    app = App(size=(160, 90))
    app.push(Scene())
    return app


def run(app, script):
    """Run a generator in a system, up to its next `yield` in each frame. It is sent each tick."""
    with open_window(app) as window:
        steps = script(window)
        next(steps)

        @system(clock=Clock.RAW, phase=Phase.RENDER)
        def play(tick):
            try:
                steps.send(tick)
            except StopIteration:
                app.quit()

        app.scenes[0].add_system(play)
        window.run()


def shown(window):
    return window._screen._output.to_surface()


def test_convert_works_in_a_system_with_no_call_of_set_mode(app):
    def script(window):
        yield
        surface = pygame.Surface((2, 2), depth=24)
        assert surface.convert().get_bitsize() == surface.convert_alpha().get_bitsize() == 32

    run(app, script)


@pytest.mark.parametrize("early", [False, True])
def test_the_display_surface_is_shown_under_the_canvas_and_keeps_its_pixels(app, early):
    def script(window):
        tick = yield
        surface = pygame.display.get_surface()
        assert (surface.size, surface is screen) == ((160, 90), early)
        tick = yield
        assert shown(window).get_at((5, 5)) == pygame.Color("blue")
        surface.fill("red")
        yield
        tick = yield
        tick.canvas.rect(0, 0, 10, 10, color=0x00FF00, screen=True)
        yield
        assert [shown(window).get_at((x, 5))[:3] for x in (5, 15)] == [(0, 255, 0), (255, 0, 0)]

    screen = pygame.display.set_mode((160, 90)) if early else None
    app.canvas.background = 0x0000FF
    run(app, script)


def test_the_window_of_an_earlier_set_mode_is_hidden_meanwhile(app):
    def script(window):
        yield
        assert not is_active()

    is_active = pygame.display.get_active
    pygame.display.set_mode((1, 1))
    run(app, script)
    assert is_active()
    pygame.display.flip()


def test_drawing_on_a_display_surface_of_another_size_names_the_size_to_use(app):
    pygame.display.set_mode((64, 48)).fill("red")
    with pytest.raises(ValueError, match=re.escape("App(size=(64, 48))")):
        app.run()


@pytest.mark.parametrize(
    ("call", "instead"),
    [
        ("display.flip", "remove the call"),
        ("display.update", "remove the call"),
        ("display.set_mode", "size="),
        ("display.quit", "app.quit"),
        ("display.is_vsync", "vsync="),
        ("display.get_current_refresh_rate", "get_desktop_refresh_rates"),
        ("quit", "app.quit"),
        *((f"event.{name}", "tick.read_pygame_events") for name in ("get", "poll", "wait", "peek")),
    ],
)
def test_what_cannot_work_names_what_does_and_is_put_back(app, call, instead):
    def script(window):
        yield
        eval(f"pygame.{call}()")

    original = eval(f"pygame.{call}")
    with pytest.raises(RuntimeError, match=f"pygame.{call}.* cannot work.*{instead}"):
        run(app, script)
    assert eval(f"pygame.{call}") is original


def test_the_caption_and_full_screen_are_those_of_our_window(app):
    def script(window):
        yield
        pygame.display.set_caption("Level 2")
        assert window._screen.window.title == pygame.display.get_caption()[0] == "Level 2"
        pygame.display.toggle_fullscreen()
        assert app.fullscreen is pygame.display.is_fullscreen() is True

    run(app, script)


def test_the_position_is_our_windows_and_the_size_is_the_canvass(app):
    def script(window):
        yield
        pygame.display.set_window_position((30, 40))
        assert window._screen.window.position == pygame.display.get_window_position() == (30, 40)
        info = pygame.display.Info()
        assert (info.current_w, info.current_h, info.bytesize) == (160, 90, 4)

    pygame.display.set_mode((1, 1), pygame.HIDDEN)
    run(app, script)


def test_text_input_is_on_again_for_the_games_own_loop(app, monkeypatch):
    def script(window):
        yield
        yield

    switched = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switched.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switched.append("off"))
    run(app, script)
    assert switched == ["off", "on"]


def test_posted_events_and_timers_reach_systems_once_and_as_they_are(app):
    posted = [
        pygame.Event(pygame.USEREVENT, score=3),
        pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE),
        pygame.Event(pygame.MOUSEBUTTONDOWN, button=1),
    ]

    def script(window):
        yield
        for event in posted:
            pygame.event.post(event)
        tick = yield
        assert tick.read_pygame_events() == tick.read_pygame_events() == posted
        pygame.time.set_timer(pygame.USEREVENT + 1, 1, loops=1)
        while not (events := (tick := (yield)).read_pygame_events()):
            assert tick.time.raw_elapsed < 10
        assert events == [pygame.Event(pygame.USEREVENT + 1)]

    pygame.init()
    run(app, script)


def test_the_mouse_is_in_the_canvas_pixels_in_a_scaled_and_letterboxed_window(app, monkeypatch):
    def script(window):
        window._screen.window.size = 640, 640
        yield
        for x in range(101, 109):
            pygame.event.post(
                pygame.Event(pygame.MOUSEMOTION, pos=(x, 180), rel=(1, 0), window=None)
            )
        events = [e for e in (yield).read_pygame_events() if e.type == pygame.MOUSEMOTION]
        assert (events[-1].pos, sum(event.rel[0] for event in events)) == ((27, 10), 2)
        assert pygame.mouse.get_pos() == (27, 10)
        assert sum(pygame.mouse.get_rel()[0] for _ in range(8)) == 2
        pygame.mouse.set_pos(27, 10)
        pygame.mouse.set_pos((27, 10))
        assert warps == [(110, 182)] * 2

    warps = []
    monkeypatch.setattr(pygame.mouse, "get_rel", lambda: (1, 0))
    monkeypatch.setattr(pygame.mouse, "set_pos", warps.append)
    run(app, script)


def test_a_key_that_repeats_for_a_text_box_does_not_toggle_full_screen_again(app):
    def script(window):
        yield
        pygame.key.set_repeat(500, 25)
        for _ in range(2):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_F11))
        tick = yield
        pygame.key.set_repeat(0)
        assert app.fullscreen
        assert [event.type for event in tick.read_pygame_events()].count(pygame.KEYDOWN) == 2

    run(app, script)


def test_pygames_mixer_plays_beside_ours(app, caplog):
    def script(window):
        tick = yield
        channel = pygame.mixer.Sound(buffer=bytes(4000)).play(loops=-1)
        tick.audio.play(Sound("beep", lambda: [0.0] * 100), clock=Clock.RAW)
        while not (speakers and speakers[0]._mixer and speakers[0]._mixer.opened):
            assert (yield).time.raw_elapsed < 20
        assert channel.get_busy()

    pygame.mixer.init()
    speakers = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ecs.window.loop.Speaker", lambda: speakers.append(Speaker()) or speakers[0])
        run(app, script)
    assert (bool(pygame.mixer.get_init()), caplog.messages) == (True, [])


def test_events_are_not_read_in_a_step(app):
    @system(clock=Clock.SIM)
    def read(tick):
        tick.read_pygame_events()

    app.scenes[0].add_system(read)
    with pytest.raises(RuntimeError, match=r"Phase\.INPUT"):
        app.step_once()


@pytest.mark.parametrize(
    "call", ["tick.read_pygame_events()", "pygame.key.get_pressed()", "pygame.mouse.get_pos()"]
)
def test_a_recording_ends_aloud_before_input_that_it_cannot_hold(call, tmp_path, caplog):
    def build():
        @system(clock=Clock.RAW, phase=Phase.UPDATE)
        def read(tick):
            if tick.time.steps >= 3:
                eval(call, {"pygame": pygame, "tick": tick})
                tick.world.spawn()
                tick.app.quit()

        scene = Scene()
        scene.add_system(read)
        return scene

    app, scene = App(size=(160, 90)), build()
    recorder = Recorder(app, scene)
    app.push(scene)
    app.run()
    recorder.save(tmp_path / "run.replay")
    [warning] = caplog.messages
    playback = Playback(Replay.load(tmp_path / "run.replay"), again := build())
    assert playback.verify() is None
    assert f"ends at step {again.time.steps}, before a call of {call}" in warning
