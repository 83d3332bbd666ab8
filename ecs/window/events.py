"""Sorts pygame's events for the engine's input, and converts them for systems."""

import math

import pygame

from ecs.draw.letterbox import Letterbox

_MOUSE = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
_WINDOW = range(pygame.WINDOWSHOWN, pygame.WINDOWDISPLAYCHANGED + 1)
# SDL always gives these. An event that the game posted itself may lack them.
_FIELDS = {
    pygame.KEYDOWN: {"scancode"},
    pygame.KEYUP: {"scancode"},
    pygame.TEXTINPUT: {"text"},
    pygame.MOUSEMOTION: {"pos"},
    pygame.MOUSEBUTTONDOWN: {"pos", "button"},
    pygame.MOUSEBUTTONUP: {"pos", "button"},
    pygame.MOUSEWHEEL: {"y"},
}


class EventFilter:
    def __init__(self) -> None:
        self._keys_down: set[int] = set()

    def is_input(self, event: pygame.Event) -> bool:
        """False for a repeat, which `pygame.key.set_repeat` asks for, and for half of an event."""
        if not event.dict.keys() >= _FIELDS.get(event.type, set()):
            return False
        if event.type == pygame.KEYUP:
            self._keys_down.discard(event.scancode)
        elif event.type == pygame.KEYDOWN:
            is_repeat = event.scancode in self._keys_down and pygame.key.get_repeat()[0] > 0
            self._keys_down.add(event.scancode)
            return not is_repeat
        return True


def is_about_another(event: pygame.Event, window: pygame.Window) -> bool:
    """Whether it tells of another window's state, such as the hiding of that of `set_mode`."""
    return event.type in _WINDOW and event.dict.get("window", window) is not window


def on_canvas(event: pygame.Event, letterbox: Letterbox) -> pygame.Event:
    """The event as it would be in a window of the canvas's size. A posted one has no `window`."""
    if event.type not in _MOUSE or "window" not in event.dict:
        return event
    fields = event.dict | {"pos": canvas_pixel(event.pos, letterbox)}
    if "rel" in fields:  # as a difference of positions, so that rounding loses no slow movement
        before = event.pos[0] - event.rel[0], event.pos[1] - event.rel[1]
        (x, y), (from_x, from_y) = fields["pos"], canvas_pixel(before, letterbox)
        fields["rel"] = x - from_x, y - from_y
    return pygame.Event(event.type, fields)


def canvas_pixel(point: tuple[float, float], letterbox: Letterbox) -> tuple[int, int]:
    x, y = letterbox.to_canvas(*point)
    return math.floor(x), math.floor(y)
