"""Keyboard, mouse and gamepad events, translated into an `Input`."""

import logging

import pygame
from pygame._sdl2 import controller

from ecs.draw.letterbox import Letterbox
from ecs.input import Input
from ecs.input.controls import set_layout
from ecs.window.keyboard import is_paste, read_layout
from ecs.window.sdl_controls import KEYS, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS

log = logging.getLogger(__name__)

_AXIS_RANGE = 32767


class Devices:
    """Feeds SDL's events to an `Input`, and opens gamepads as they are plugged in."""

    def __init__(self, target: Input) -> None:
        self._input = target
        self._focused = True
        self._pads: dict[int, controller.Controller] = {}
        set_layout(read_layout())
        controller.init()
        for index in range(controller.get_count()):
            if controller.is_controller(index):
                self._plug(index)

    def close(self) -> None:
        """Close every pad and let go of every action."""
        for instance_id in list(self._pads):
            self._unplug(instance_id)
        self._input.release_all()
        set_layout({})

    def handle(self, event: pygame.Event, letterbox: Letterbox) -> None:
        """Apply one event. Those that are not input are ignored."""
        match event.type:
            case pygame.KEYDOWN if self._input.wants_text and is_paste(event):
                self._input.type_text(pygame.scrap.get_text())
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEYS:
                self._input.set_control(KEYS[event.scancode], event.type == pygame.KEYDOWN)
            case pygame.TEXTINPUT:
                self._input.type_text(event.text)
            case pygame.TEXTEDITING:
                self._input.compose_text(event.text)
            case pygame.KEYMAPCHANGED:
                set_layout(read_layout())
            case pygame.MOUSEMOTION:
                # A window that opens or grows under a still mouse gets a motion of no length.
                by_player = event.dict.get("rel") != (0, 0)
                self._input.move_pointer(*letterbox.to_canvas(*event.pos), by_player=by_player)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in MOUSE_BUTTONS:
                self._input.move_pointer(*letterbox.to_canvas(*event.pos))
                is_down = event.type == pygame.MOUSEBUTTONDOWN
                self._input.set_control(MOUSE_BUTTONS[event.button], is_down)
            case pygame.MOUSEWHEEL:
                self._turn_wheel(event.y)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button in PAD_BUTTONS:
                    is_down = event.type == pygame.CONTROLLERBUTTONDOWN
                    self._set_pad(event.instance_id, PAD_BUTTONS[event.button], is_down)
            case pygame.CONTROLLERAXISMOTION if event.axis in PAD_AXES:
                self._move_axis(event.instance_id, event.axis, event.value / _AXIS_RANGE)
            case pygame.CONTROLLERDEVICEADDED:
                self._plug(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._unplug(event.instance_id)
            case pygame.WINDOWFOCUSGAINED:
                self._focused = True
            case pygame.WINDOWFOCUSLOST:
                self._focused = False
                self._input.lose_focus()

    def _turn_wheel(self, notches: int) -> None:
        control = "mouse:wheel_up" if notches > 0 else "mouse:wheel_down"
        for _ in range(abs(notches)):
            self._input.set_control(control, 1)
            self._input.set_control(control, 0)

    def _move_axis(self, instance_id: int, axis: int, position: float) -> None:
        for sign, control in PAD_AXES[axis].items():
            self._set_pad(instance_id, control, min(max(0.0, sign * position), 1.0))

    def _set_pad(self, instance_id: int, control: str, value: float) -> None:
        # Unlike a keyboard, a pad goes on reporting to a window that has lost focus.
        if self._focused:
            self._input.set_control(control, value, _pad_device(instance_id))

    def _plug(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
            self._pads[pad.as_joystick().get_instance_id()] = pad
        except pygame.error as error:
            log.warning("cannot open gamepad %d: %s", index, error)

    def _unplug(self, instance_id: int) -> None:
        if pad := self._pads.pop(instance_id, None):
            pad.quit()
        self._input.release_device(_pad_device(instance_id))


def _pad_device(instance_id: int) -> int:
    """SDL counts pads from 0, which is the keyboard and mouse to `Input`."""
    return instance_id + 1
