import esper
import pygame
import pytest

from ecs import App, Clock, EsperGame, Image, Phase, Scene, Sound, system
from ecs.replay import Playback, Recorder, Replay
from ecs.sound.speaker import Speaker
from ecs.window import PygameBridge

pytestmark = pytest.mark.usefixtures("dummy_display")


def key(name):
    fields = {"scancode": getattr(pygame, f"KSCAN_{name}"), "key": 0, "mod": 0}
    return [pygame.Event(pygame.KEYDOWN, fields), pygame.Event(pygame.KEYUP, fields)]


class Loop:
    """A pygame program's own loop."""

    def __init__(self, app, size):
        self.app, self.screen = app, pygame.display.set_mode(size)
        self.bridge = PygameBridge(app)

    def turn(self, *events, color="navy"):
        left = self.bridge.feed(events)
        self.app.frame(1 / 60)
        self.screen.fill(color)
        self.bridge.draw(self.screen)
        pygame.display.flip()
        return left


@pytest.fixture
def loop():
    @system(clock=Clock.RAW, phase=Phase.RENDER)
    def draw(tick):
        loop.input, loop.text, loop.events = tick.input, tick.read_text(), tick.read_pygame_events()
        tick.canvas.rect(0, 0, 20, 20, color=0xFF0000, screen=True)
        tick.canvas.sprite(Image.rect(20, 20, 0x00FF00), 0, 0, opacity=0.5)

    app, scene = App(size=(320, 180)), Scene()
    scene.add_system(draw)
    app.push(scene)
    loop = Loop(app, (640, 480))
    with loop.bridge:
        yield loop


def test_keys_mouse_text_pads_and_focus_reach_the_input(loop):
    for action, control in ("up", "key:up"), ("fire", "mouse:left"), ("jump", "pad:a"):
        loop.app.input.bind(action, control)
    events = [
        pygame.Event(pygame.TEXTINPUT, text="é"),
        key("UP")[0],
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1, window=None),
        pygame.Event(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_A),
        pygame.Event(pygame.QUIT),
    ]
    assert loop.turn(*events) == events
    assert all(loop.input.pressed(action) for action in ("up", "fire", "jump"))
    assert (loop.text, loop.input.pointer) == ("é", (50, 20))
    assert (events[2].pos, loop.events[2].pos) == ((100, 100), (50, 20))
    loop.turn(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert (loop.input.focus_lost, loop.input.held("up")) == (True, False)


def test_the_canvas_is_fitted_over_whatever_they_drew_in_that_frame(loop):
    for blue in 40, 40, 40, 200:
        loop.turn(color=(0, 0, blue))
        assert loop.screen.get_at((10, 70))[:3] == (255, 0, 0)
        assert loop.screen.get_at((10, 59))[:3] == loop.screen.get_at((99, 99))[:3] == (0, 0, blue)
        assert loop.screen.get_at((320, 240))[:3] == pytest.approx((0, 128, blue / 2), abs=5)


def test_the_pointer_follows_a_canvas_that_is_drawn_on_part_of_the_window(loop):
    loop.bridge.draw(loop.screen.subsurface(200, 100, 320, 180))
    loop.turn(pygame.Event(pygame.MOUSEMOTION, pos=(210, 120)))
    assert loop.input.pointer == (10, 20)


def test_the_inspector_opens_halts_steps_and_keeps_its_keys_and_clicks(loop):
    time = loop.app.scenes[0].time
    assert loop.turn(*key("F3")) == key("F3")[1:]
    assert loop.screen.get_at((320, 65))[:3] == (0x0D, 0x11, 0x1C)
    assert loop.turn(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(320, 65), button=1)) == []
    loop.turn(*key("F5"))
    loop.turn()
    assert time.steps == 2
    loop.turn(*key("F6"))
    loop.turn()
    assert time.steps == 3
    loop.turn(*key("F3"))
    assert loop.screen.get_at((320, 65)) == pygame.Color("navy")


def test_each_frame_is_heard_once(loop, monkeypatch):
    heard, beep = [], Sound("beep", lambda: [0.0])
    monkeypatch.setattr(Speaker, "take", lambda _, playlist: heard.append(len(playlist.plays)))

    @system(clock=Clock.SIM)
    def play(tick):
        tick.audio.play(beep, clock=Clock.SIM)

    loop.app.scenes[0].add_system(play)
    loop.turn()
    loop.bridge.draw(loop.screen)
    assert heard == [1]


def test_an_esper_game_gets_the_inspector():
    esper.switch_world("bridged")
    game, screen = EsperGame(), pygame.display.set_mode((480, 640))
    game.app.canvas.size = screen.size
    with PygameBridge(game.app) as bridge:
        bridge.feed(key("F3") + key("F5"))
        game.frame(1 / 60)
        bridge.draw(screen)
    assert (screen.get_at((240, 3))[:3], game.time.steps) == ((0x0D, 0x11, 0x1C), 0)
    game.scene.world.close()


def test_a_replay_is_recorded_and_played_in_their_loop(tmp_path):
    app, scene = App(), Scene()
    recorder = Recorder(app, scene)
    app.push(scene)
    with (loop := Loop(app, (64, 36))).bridge:
        loop.turn()
        loop.turn(*key("A"))
    recorder.save(tmp_path / "run.replay")
    playback = Playback(Replay.load(tmp_path / "run.replay"), Scene())
    with (loop := Loop(playback, (64, 36))).bridge:
        loop.turn()
        loop.turn()
    assert (playback.finished, playback.difference) == (True, None)


def test_misuse_is_named(loop):
    with pytest.raises(RuntimeError, match="already has a PygameBridge"):
        PygameBridge(loop.app)
    with pytest.raises(RuntimeError, match="has a PygameBridge"):
        loop.app.run()
    with pytest.raises(TypeError, match="EsperGame's `app`"):
        PygameBridge(EsperGame())
    with pytest.raises(ValueError, match="depth=32, not one of 8 bits"):
        loop.bridge.draw(pygame.Surface((9, 9), depth=8))
    loop.bridge.close()
    with pytest.raises(RuntimeError, match="closed"):
        loop.turn()
    loop.app.frame(1 / 60)
    assert loop.app.scenes[0].time.steps == 1
