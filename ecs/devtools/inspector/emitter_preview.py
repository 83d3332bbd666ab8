"""Previews a copy of an emitter at a chosen age."""

import copy
from collections.abc import Callable
from functools import partial

from ecs._util.parsing import parse
from ecs.devtools.inspector.field_tree import Node, find
from ecs.devtools.inspector.selection import Selection
from ecs.devtools.style import section
from ecs.draw import Camera, Emitter
from ecs.draw.particles import drag_distance
from ecs.ui import Box, Button, Custom, Pen, Slider, Space, Widget

_OLDEST, _AGE_STEP = 86_400, 0.001  # seconds


class EmitterPreview:
    def __init__(self, selection: Selection, node: Node) -> None:
        self.age: float = node.value.life / 2
        self._selection = selection
        self._path = node.path

    def set_age(self, text: str) -> None:
        age = parse("the age", text, float)
        if not 0 <= age <= _OLDEST:
            raise ValueError(f"the age must be from 0 to {_OLDEST} seconds, not {text}")
        self.age = age

    def widget(
        self, box: Box, type_age: Callable[[], None], end: Callable[[], None]
    ) -> Widget | None:
        """The emitter is looked up in each frame, so that an edit shows at once."""
        node = find(self._selection.roots(), self._path)
        if node is None or not isinstance(node.value, Emitter):
            return None
        emitter = copy.copy(node.value)
        emitter.layer = 0
        emitter.hold(self.age)
        # A burst is over after one life, and a stream is steady from then on.
        span = min(max(emitter.life * (2 if emitter.rate else 1), _AGE_STEP), _OLDEST)
        slide = partial(setattr, self, "age")
        slider = Slider("", self.age, slide, high=span, step=_AGE_STEP, format="{:.2f}")
        stage = Custom(lambda pen, stage: _draw_particles(pen, stage.box, emitter), grow=True)
        beside = Space(grow=True), Button(f"age {self.age:g} s", type_age), Button("Close", end)
        return section(box, "Preview", beside, stage, slider)


def _draw_particles(pen: Pen, stage: Box, emitter: Emitter) -> None:
    """Zoom so that the farthest particle just fits."""
    fastest = abs(emitter.speed) + abs(emitter.speed_spread)
    largest = emitter.image.radius * max(abs(emitter.scale), abs(emitter.end_scale or 0))
    reach = fastest * float(drag_distance(emitter.life, emitter.drag)) + largest
    canvas, panels = pen.canvas, pen.canvas.camera
    zoom = pen.zoom * min(max(min(stage.w, stage.h), 1) / 2 / max(reach, 1), 2)
    x, y = panels.to_screen(stage.x + stage.w / 2, stage.y + stage.h / 2, canvas.size)
    canvas.camera = Camera(zoom=zoom)
    emitter.draw(canvas, *canvas.camera.to_world(x, y, canvas.size))
    canvas.camera = panels
