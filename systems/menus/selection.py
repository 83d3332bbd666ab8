"""Selecting among boxes by keys, pad or mouse."""

from collections.abc import Sequence

from components.menus import MenuAct
from ecs import Tick
from ecs.ui import Box


def consume_press(tick: Tick, action: str) -> bool:
    """Whether an action was pressed. Nothing else gets that press."""
    pressed = tick.input.pressed(action)
    tick.input.consume(action)
    return pressed


def choose(
    tick: Tick, boxes: Sequence[Box], selected: int, back: str, forward: str
) -> tuple[int, bool]:
    """Which box is selected after this frame's input, and whether it was chosen."""
    now, chosen = _read_choice(tick, boxes, selected, back, forward)
    if chosen or now != selected:
        tick.send(MenuAct.CHOOSE if chosen else MenuAct.MOVE)
    return now, chosen


def _read_choice(
    tick: Tick, boxes: Sequence[Box], selected: int, back: str, forward: str
) -> tuple[int, bool]:
    selected = (selected + consume_press(tick, forward) - consume_press(tick, back)) % len(boxes)
    clicked, confirmed = consume_press(tick, "click"), consume_press(tick, "confirm")
    # A mouse that lies still over a box must not fight the keys.
    if clicked or tick.input.pointer_moved:
        for place, box in enumerate(boxes):
            if box.holds(*tick.input.pointer):
                return place, clicked or confirmed
    return selected, confirmed


def centred(tick: Tick, width: float, height: float) -> Box:
    across, down = tick.canvas.size
    return Box((across - width) / 2, (down - height) / 2, width, height)
