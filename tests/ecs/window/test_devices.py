import ctypes
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from ecs.draw.letterbox import Letterbox
from ecs.input import CONTROLS, Input
from ecs.window import sdl_controls
from ecs.window.devices import Devices
from ecs.window.display import open_display


class Rig:
    """Devices on SDL's event queue, with each control bound to an action of the same name."""

    def __init__(self):
        self.input = Input()
        for control in CONTROLS:
            self.input.bind(control, control)
        self.devices = Devices(self.input)

    def frame(self):
        for event in pygame.event.get():
            self.devices.handle(event, Letterbox.fit((1280, 720), (640, 640)))
        return self.input.begin_frame()

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))
        return self.frame()


@pytest.fixture
def rig(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with open_display():
        rig = Rig()
        with closing(rig.devices):
            yield rig


@pytest.fixture
def sdl():
    """The SDL that pygame has loaded, for its virtual gamepads."""
    libraries = list(Path(pygame.__file__).parent.parent.glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("needs pygame-ce's Linux wheel")
    return ctypes.CDLL(str(libraries[0]))


def test_every_control_has_exactly_one_source():
    sources = [
        *sdl_controls.KEYS.values(),
        *sdl_controls.MOUSE_BUTTONS.values(),
        *sdl_controls.PAD_BUTTONS.values(),
        *(control for axis in sdl_controls.PAD_AXES.values() for control in axis.values()),
        *("mouse:wheel_up", "mouse:wheel_down"),
    ]
    assert sorted(sources) == sorted(CONTROLS)


def test_keys_go_by_position_and_a_repeat_is_no_press(rig):
    azerty = {"scancode": pygame.KSCAN_W, "key": pygame.K_z}
    assert rig.post(pygame.KEYDOWN, **azerty).pressed("key:w")
    assert not rig.post(pygame.KEYDOWN, **azerty).pressed("key:w")
    assert rig.post(pygame.KEYUP, **azerty).released("key:w")


def test_keys_and_buttons_with_no_name_are_ignored(rig):
    for frame in (
        rig.post(pygame.KEYDOWN, scancode=pygame.KSCAN_POWER),
        rig.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_WHEELUP, pos=(0, 0)),
        rig.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=20),
    ):
        assert not any(frame.pressed(control) for control in CONTROLS)


def test_the_mouse_is_in_canvas_coordinates(rig):
    assert rig.post(pygame.MOUSEMOTION, pos=(320, 320)).pointer == (640, 360)
    click = rig.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(0, 140))
    assert click.pressed("mouse:right")
    assert click.pointer == (0, 0)


def test_a_window_that_opens_under_a_still_mouse_does_not_take_it_for_a_move(rig):
    found = rig.post(pygame.MOUSEMOTION, pos=(320, 320), rel=(0, 0))
    assert (found.pointer, found.pointer_moved) == ((640, 360), False)
    assert rig.post(pygame.MOUSEMOTION, pos=(321, 320), rel=(1, 0)).pointer_moved


@pytest.mark.parametrize(("y", "control"), [(1, "mouse:wheel_up"), (-2, "mouse:wheel_down")])
def test_a_wheel_notch_is_a_tap(rig, y, control):
    frame = rig.post(pygame.MOUSEWHEEL, y=y)
    assert [each for each in CONTROLS if frame.pressed(each)] == [control]
    assert not frame.held(control)


def test_a_stick_flicked_across_releases_the_other_side(rig):
    stick = {"instance_id": 0, "axis": pygame.CONTROLLER_AXIS_LEFTX}
    assert rig.post(pygame.CONTROLLERAXISMOTION, value=-32768, **stick).value("pad:leftx-") == 1
    frame = rig.post(pygame.CONTROLLERAXISMOTION, value=32767, **stick)
    assert frame.released("pad:leftx-")
    assert frame.axis("pad:leftx-", "pad:leftx+") == 1


def test_losing_focus_releases_and_shuts_out_pads_until_it_returns(rig):
    button = {"instance_id": 0, "button": pygame.CONTROLLER_BUTTON_A}
    rig.post(pygame.KEYDOWN, scancode=pygame.KSCAN_W)
    assert rig.post(pygame.WINDOWFOCUSLOST).released("key:w")
    assert not rig.post(pygame.CONTROLLERBUTTONDOWN, **button).pressed("pad:a")
    rig.post(pygame.WINDOWFOCUSGAINED)
    assert rig.post(pygame.CONTROLLERBUTTONDOWN, **button).pressed("pad:a")


def test_a_pad_plugged_in_works_and_unplugging_releases_only_what_it_held(rig, sdl):
    rig.post(pygame.KEYDOWN, scancode=pygame.KSCAN_W)
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    game_controller, axes, buttons, hats = 1, 6, 15, 0
    for _ in range(2):
        index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, hats)
        rig.frame()
        opened = sdl.SDL_JoystickFromInstanceID(sdl.SDL_JoystickGetDeviceInstanceID(index))
        sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(opened), pygame.CONTROLLER_BUTTON_A, 1)
        assert rig.frame().pressed("pad:a")
        sdl.SDL_JoystickDetachVirtual(index)
        frame = rig.frame()
        assert frame.released("pad:a")
        assert frame.held("key:w")
