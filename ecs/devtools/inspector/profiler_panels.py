"""The profiler's panels: a graph of frame times, and the time that each system takes."""

import math

from ecs.app import Scene
from ecs.devtools.inspector.profiler import KEPT_FRAMES, Profiler
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import (
    AMBER,
    BLUE,
    DIM,
    GAP,
    GREEN,
    LINE,
    PAD,
    ROW,
    TEXT,
    VIOLET,
    Pen,
    width_of,
)
from ecs.devtools.widgets.scroll_list import ScrollList, heading
from ecs.time import Clock

_PARTS = ("systems", GREEN), ("drawing", BLUE), ("inspector", VIOLET)
_BUDGET = 1 / 60


def draw_frames(pen: Pen, box: Box, profiler: Profiler) -> None:
    """A bar for each frame, newest on the right, under a line at a sixtieth of a second."""
    beside, body = heading(pen, box, "Frame")
    if interval := profiler.mean.interval:
        pen.text(beside, f"{interval * 1000:.1f} ms, {1 / interval:.0f} a second", DIM, right=True)
    legend, graph = body.inset(PAD, 2).cut_bottom(ROW, 2)
    for (name, color), seconds in zip(_PARTS, profiler.mean, strict=False):
        cell = legend.cut_left(body.w * 0.31)
        pen.text(cell[0], f"{name} {seconds * 1000:.1f}", color)
        legend = cell[1]
    longest = max((sum(frame[: len(_PARTS)]) for frame in profiler.frames), default=0)
    top = _BUDGET * max(math.ceil(longest / _BUDGET), 2)
    axis, graph = graph.cut_right(50, 2)
    width = graph.w / KEPT_FRAMES
    for age, frame in enumerate(reversed(profiler.frames), 1):
        left, right = (round(graph.right - each * width) for each in (age, age - 1))
        floor = graph.bottom
        for (_, color), seconds in zip(_PARTS, frame, strict=False):
            height = round(graph.h * seconds / top)
            pen.fill(Box(left, floor := floor - height, right - left, height), color)
    budget = graph.bottom - round(graph.h * _BUDGET / top)
    pen.fill(graph._replace(y=budget, h=1), AMBER)
    pen.text(axis._replace(y=graph.y - 3, h=ROW), f"{top * 1000:.0f} ms", DIM, right=True)
    pen.text(axis._replace(y=min(budget - 9, graph.bottom - 14), h=ROW), "16.7", AMBER, right=True)


class SystemsPanel:
    def __init__(self) -> None:
        self._list = ScrollList()
        self._slowest_first = False

    def draw(self, pen: Pen, box: Box, scene: Scene, profiler: Profiler) -> None:
        """A system that did not run in the frames measured is dim."""
        systems, spent = scene.schedule, profiler.by_system
        beside, body = heading(pen, box, "Systems")
        beside = pen.button(
            beside, "Slowest first", self._toggle_sort, active=self._slowest_first, right=True
        )
        pen.text(beside, f"{len(systems)}, in ms a frame", DIM)
        if self._slowest_first:
            systems.sort(key=lambda each: -spent.get(each.name, 0))
        slowest = max(spent.values(), default=0)
        mod_width = min(max(map(width_of, {each.mod or "" for each in systems}), default=0), 72)
        for row, each in self._list.rows(pen, body, systems):
            ran = each.name in spent
            if ran:
                pen.fill(row.inset(0, 1)._replace(w=row.w * spent[each.name] / slowest), LINE, 0.6)
            phase, row = row.inset(PAD).cut_left(60, 4)
            clock, row = row.cut_left(34, 4)
            time, row = row.cut_right(36, 4)
            mod, name = row.cut_right(mod_width, GAP)
            pen.text(phase, each.phase.name, DIM)
            pen.text(clock, each.clock.name, GREEN if each.clock is Clock.SIM else AMBER)
            pen.text(name, each.name, TEXT if ran else DIM)
            pen.text(mod, each.mod or "", DIM)
            figure = f"{spent[each.name] * 1000:.2f}" if ran else "idle" * profiler.has_timed
            pen.text(time, figure, TEXT if ran else DIM, right=True)

    def _toggle_sort(self) -> None:
        self._slowest_first, self._list.first = not self._slowest_first, 0
