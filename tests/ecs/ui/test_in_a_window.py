"""SDL's own events, through to a text field and the speaker."""

from contextlib import closing

import pygame
import pytest

from ecs import App
from ecs.draw import Letterbox
from ecs.sound import Playlist, speaker
from ecs.sound.audio import Group
from ecs.ui import Menu, TextField
from ecs.window.devices import Devices
from ecs.window.display import open_display
from tests.ecs.desk import Desk


@pytest.fixture
def form(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app, field = App(size=(320, 180)), TextField("Name")
    app.push(Menu("Who?", [field]))
    with open_display(), closing(Devices(app.input)) as devices:
        desk = Desk(app, (1000, 360))

        def post(kind, **attributes):
            desk.post(kind, **attributes)
            devices.handle(desk.passed.pop(), desk.letterbox)
            desk.frames()

        yield app, field, post


def test_an_input_method_composes_at_the_caret(form, monkeypatch):
    app, field, post = form
    monkeypatch.setattr(pygame.key, "set_text_input_rect", (rects := []).append)
    post(pygame.TEXTEDITING, text="ka", start=2, length=0)
    assert "ka" in [getattr(item, "text", None) for item in app.canvas.items()]
    post(pygame.TEXTINPUT, text="か")
    assert field.value == "か"
    x, y, _, height = app.input.caret
    corner = Letterbox.fit((320, 180), (1000, 360)).to_window(x, y)
    assert rects[-1].topleft == pytest.approx(corner, abs=1)
    assert rects[-1].height == 2 * height


@pytest.mark.parametrize(
    ("held", "text"),
    [
        (pygame.KMOD_LCTRL, "a b"),
        (pygame.KMOD_LGUI, "a b"),
        (pygame.KMOD_LCTRL | pygame.KMOD_RALT, ""),
    ],
)
def test_pasting(form, monkeypatch, held, text):
    _, field, post = form
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "a\nb")
    post(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=pygame.K_v, mod=held)
    assert field.value == text


def test_the_players_volumes_multiply_the_games(monkeypatch):
    class Mixer:
        def take(self, playlist):
            heard.append(playlist.groups)
            return []

    heard, out = [], speaker.Speaker()
    monkeypatch.setattr(out, "_running_mixer", lambda playlist: Mixer())
    out.take(Playlist(groups={"music": Group(0.5, 1)}, volumes={"music": 0.5}))
    out.take(Playlist(volumes={"music": 0.2, "master": 0.3}))
    assert heard == [{"music": (0.25, 1)}, {"music": (0.1, 1), "master": (0.3, 0)}]
