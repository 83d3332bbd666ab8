"""Named actions over keyboard, mouse and gamepad, read by frame or by fixed step."""

from ecs.input.actions import Actions
from ecs.input.controls import CONTROLS, control_label, kind_of
from ecs.input.input import Input
from ecs.input.keymap import Keymap

__all__ = ["CONTROLS", "Actions", "Input", "Keymap", "control_label", "kind_of"]
