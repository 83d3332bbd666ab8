"""What the sandbox's panel is made of, and how each part is drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from components.look import Palette
from ecs import Image
from ecs.math import saturate
from systems.hud.pen import Box, Pen

GAP, CORNER = 4, 6
LABEL_WIDTH, VALUE_WIDTH = 102, 52
TILES_ACROSS = 6


@dataclass(frozen=True, slots=True)
class Text:
    """A `label`, with its `value` at the right. With no value it is a heading."""

    label: str
    value: str | None = None
    color: int | None = None
    tip: str = ""

    def draw(self, pen: Pen, palette: Palette, box: Box, hovered: bool) -> None:
        if self.value is None:
            pen.fit(self.label.upper(), box, 11, palette.accent, "midleft")
            return
        pen.fit(self.label, box._replace(w=LABEL_WIDTH), 12, palette.faint, "midleft")
        rest = Box(box.x + LABEL_WIDTH, box.y, box.w - LABEL_WIDTH, box.h)
        pen.fit(self.value, rest, 12, self.color or palette.text, "midright")


@dataclass(frozen=True, slots=True)
class Button:
    """The left button does `press`, and the right `undo`. An `icon` takes the label's place."""

    label: str
    press: Callable[[], object]
    tip: str = ""
    lit: bool = False
    undo: Callable[[], object] | None = None
    icon: Image | None = None
    badge: str = ""

    def draw(self, pen: Pen, palette: Palette, box: Box, hovered: bool) -> None:
        filled = self.lit and self.icon is None
        if self.lit:
            pen.box(box, palette.accent, opacity=1 if filled else 0.16, corner=CORNER)
        else:
            pen.box(box, palette.edge, opacity=0.9 if hovered else 0.45, corner=CORNER)
        if self.lit or hovered:
            pen.box(box, palette.text if hovered else palette.accent, width=1, corner=CORNER)
        if self.icon is None:
            pen.fit(self.label, box.grown(-1), 12, palette.panel if filled else palette.text)
        pen.icon(self.icon, box.grown(-3))
        if self.badge:
            badge = Box(box.x + box.w - 15, box.y + box.h - 15, 15, 15)
            pen.box(badge, palette.accent, corner=5)
            pen.text(self.badge, *badge.center, 11, palette.panel)


@dataclass(frozen=True, slots=True)
class Slider:
    """It snaps to its `stops`, which rise and are evenly spaced on screen."""

    label: str
    value: float
    stops: Sequence[float]
    turn: Callable[[float], object]
    tip: str = ""
    spelling: str = "{:,g}"

    def stop_at(self, box: Box, x: float) -> float:
        track = _track(box)
        return self.stops[round(saturate((x - track.x) / track.w) * (len(self.stops) - 1))]

    def holds(self, box: Box, x: float) -> bool:
        """A click on the label must not send it to its lowest stop."""
        return _track(box).grown(8).holds(x, box.center[1])

    def draw(self, pen: Pen, palette: Palette, box: Box, hovered: bool) -> None:
        track, y = _track(box), box.center[1]
        color = palette.text if hovered else palette.faint
        pen.fit(self.label, box._replace(w=LABEL_WIDTH - 8), 12, color, "midleft")
        place = min(range(len(self.stops)), key=lambda at: abs(self.stops[at] - self.value))
        filled = track.w * place / max(len(self.stops) - 1, 1)
        pen.box(track, palette.edge, corner=2)
        pen.box(track._replace(w=filled), palette.accent, corner=2)
        knob = Box(track.x + filled, y, 0, 0).grown(6)
        pen.box(knob, palette.text if hovered else palette.accent, corner=6)
        pen.text(self.spelling.format(self.value), box.x + box.w, y, 12, palette.text, "midright")


Widget: TypeAlias = Text | Button | Slider


class Row(NamedTuple):
    """Its widgets share the width, or take one each of so many `columns`."""

    height: float
    widgets: Sequence[Widget]
    columns: int = 0

    def placed(self, area: Box, top: float) -> Iterator[tuple[Box, Widget]]:
        pitch = (area.w + GAP) / (self.columns or len(self.widgets))
        for column, widget in enumerate(self.widgets):
            yield Box(area.x + column * pitch, top, pitch - GAP, self.height), widget


def line(widget: Widget) -> Row:
    return Row(16 if isinstance(widget, Text) else 20, [widget])


def grid(buttons: Sequence[Button], columns: int = 3, height: float = 26) -> list[Row]:
    starts = range(0, len(buttons), columns)
    return [Row(height, buttons[start : start + columns], columns) for start in starts]


def tiles(heading: str, buttons: Sequence[Button]) -> list[Row]:
    return [line(Text(heading)), *grid(buttons, TILES_ACROSS, 46)] if buttons else []


def _track(box: Box) -> Box:
    return Box(box.x + LABEL_WIDTH, box.center[1] - 2, box.w - LABEL_WIDTH - VALUE_WIDTH, 4)
