"""Telling the player what to press, whatever it has been rebound to."""

from ecs import Tick
from ecs.input import control_label, kind_of


def hint(tick: Tick, action: str) -> str:
    """The action's control on the device in use, such as "R" or "LB". Empty if it has none."""
    control = control_of(tick, action)
    return "" if control is None else control_label(control)


def control_of(tick: Tick, action: str) -> str | None:
    controls = tick.app.input.bindings.get(action, ())
    # A hand on the mouse is still beside the keyboard.
    kind = "pad" if tick.app.input.last_kind == "pad" else "key"
    return min(controls, key=lambda control: kind_of(control) != kind, default=None)


def steering(tick: Tick) -> str:
    """The four controls that steer, such as "WASD" or "Up/Left/Down/Right"."""
    labels = [hint(tick, way) for way in ("up", "left", "down", "right")]
    return "".join(labels) if all(len(label) == 1 for label in labels) else "/".join(labels)
