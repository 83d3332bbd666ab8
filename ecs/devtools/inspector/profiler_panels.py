"""The profiler's panels: a graph of frame times, and the time that each system takes."""

import math
from functools import partial

from ecs.app import Scene
from ecs.devtools.inspector.profiler import KEPT_FRAMES, Profiler
from ecs.devtools.style import (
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
    remark,
    section,
    table,
    table_row,
    write,
)
from ecs.time import Clock
from ecs.ui import Box, Button, Custom, Node, Pen, Widget

_PARTS = ("systems", GREEN), ("drawing", BLUE), ("inspector", VIOLET)
_BUDGET = 1 / 60


def frames_panel(box: Box, profiler: Profiler) -> Widget:
    interval = profiler.mean.interval
    rate = f"{interval * 1000:.1f} ms, {1 / interval:.0f} a second" if interval else ""
    graph = Custom(partial(_draw_frames, profiler), grow=True)
    return section(box, "Frame", [remark(rate, right=True)], graph)


def _draw_frames(profiler: Profiler, pen: Pen, node: Node) -> None:
    """A bar for each frame, newest on the right, under a line at a sixtieth of a second."""
    body = node.box
    legend, graph = body.inset(PAD).cut_bottom(ROW, 2)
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
            if height := round(graph.h * seconds / top):
                pen.fill(Box(left, floor := floor - height, right - left, height), color)
    budget = graph.bottom - round(graph.h * _BUDGET / top)
    pen.fill(graph._replace(y=budget, h=1), AMBER)
    write(pen, axis._replace(y=graph.y - 3, h=ROW), f"{top * 1000:.0f} ms", DIM, right=True)
    write(
        pen, axis._replace(y=min(budget - 9, graph.bottom - 14), h=ROW), "16.7", AMBER, right=True
    )


class SystemsPanel:
    def __init__(self) -> None:
        self._slowest_first = False
        self._order = object()  # the list's key

    def widget(self, pen: Pen, box: Box, scene: Scene, profiler: Profiler) -> Widget:
        """A system that did not run in the frames measured is dim."""
        systems, spent = scene.schedule, profiler.by_system
        if self._slowest_first:
            systems.sort(key=lambda each: -spent.get(each.name, 0))
        slowest, mods = max(spent.values(), default=0), {each.mod or "" for each in systems}
        mod_width = min(max((pen.measure(mod)[0] for mod in mods), default=0), 72)

        def paint(index: int, pen: Pen, row: Box) -> None:
            each = systems[index]
            if ran := each.name in spent:
                bar = row.inset(-PAD, 1)
                pen.fill(bar._replace(w=bar.w * spent[each.name] / slowest), LINE, opacity=0.6)
            phase, row = row.cut_left(60, 4)
            clock, row = row.cut_left(34, 4)
            time, row = row.cut_right(36, 4)
            mod, name = row.cut_right(mod_width + 1, GAP)
            pen.text(phase, each.phase.name, DIM)
            pen.text(clock, each.clock.name, GREEN if each.clock is Clock.SIM else AMBER)
            pen.text(name, each.name, TEXT if ran else DIM)
            pen.text(mod, each.mod or "", DIM)
            figure = f"{spent[each.name] * 1000:.2f}" if ran else "idle" * profiler.has_timed
            pen.text(time, figure, TEXT if ran else DIM, anchor="midright")

        sort = Button("Slowest first", self._toggle_sort, selected=self._slowest_first)
        rows = table(
            range(len(systems)), lambda index: table_row(partial(paint, index)), self._order
        )
        return section(box, "Systems", [remark(f"{len(systems)}, in ms a frame"), sort], rows)

    def _toggle_sort(self) -> None:
        self._slowest_first, self._order = not self._slowest_first, object()
