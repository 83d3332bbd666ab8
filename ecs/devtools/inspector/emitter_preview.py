"""Previews a copy of an emitter at a chosen age."""

import copy
from collections.abc import Callable

from ecs._util.parsing import parse
from ecs.devtools.inspector.field_tree import Node, find
from ecs.devtools.inspector.selection import Selection
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import BLUE, LINE, PAD, Pen, Region
from ecs.devtools.widgets.scroll_list import HEADING, heading
from ecs.draw import Camera, Emitter
from ecs.draw.particles import drag_distance

_OLDEST = 86_400  # seconds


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

    def draw(
        self, pen: Pen, box: Box, type_age: Callable[[], None], end: Callable[[], None]
    ) -> None:
        """The emitter is looked up in each frame, so that an edit shows at once."""
        node = find(self._selection.roots(), self._path)
        if node is None or not isinstance(node.value, Emitter):
            return
        emitter = copy.copy(node.value)
        emitter.layer = 0
        emitter.hold(self.age)
        beside, body = heading(pen, box, "Preview")
        beside = pen.button(beside, "Close", end, right=True)
        pen.button(beside, f"age {self.age:g} s", type_age, right=True)
        slider, stage = body.cut_bottom(HEADING)
        # A burst is over after one life, and a stream is steady from then on.
        self._draw_slider(pen, slider.inset(PAD), emitter.life * (2 if emitter.rate else 1))
        _draw_particles(pen, stage, emitter)

    def _draw_slider(self, pen: Pen, box: Box, span: float) -> None:
        def slide(share: float) -> None:
            self.age = min(round(share * span, 3), _OLDEST)

        pen.fill(box.inset(0, box.h / 2 - 2), LINE, corner=2)
        knob = box.inset(0, 4)._replace(x=box.x + (box.w - 6) * min(self.age / span, 1), w=6)
        pen.fill(knob, BLUE, corner=2)
        pen.add(Region(box, drag=slide))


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
