"""Every stop, effect and zone of a scene."""

from collections.abc import Callable
from functools import partial

from ecs.app import App, Scene
from ecs.devtools.inspector.labels import name_of, times
from ecs.devtools.inspector.time_status import (
    LiveEffect,
    LiveZone,
    Stop,
    live_effects,
    live_zones,
    stops,
)
from ecs.devtools.widgets.box import Box
from ecs.devtools.widgets.pen import (
    AMBER,
    BLUE,
    BRIGHT,
    DIM,
    GREEN,
    PAD,
    RAISED,
    ROW,
    TEXT,
    Pen,
    Region,
)
from ecs.devtools.widgets.scroll_list import ScrollList, heading
from ecs.world import World

CAUSE_HEIGHT = 2 * ROW + 3
_FACTOR_WIDTH = 48


class TimePanel:
    def __init__(self) -> None:
        self._list = ScrollList()

    def draw(self, pen: Pen, box: Box, app: App, scene: Scene, show: Callable[[int], None]) -> None:
        """A click on an effect or a zone shows the entity that holds it."""
        time, world = scene.time, scene.world
        beside, body = heading(pen, box, "Time")
        pen.text(beside, f"step {time.steps}, {time.fixed_elapsed:.1f} s", DIM, right=True)
        causes: list[Stop | LiveEffect | LiveZone]
        causes = [*stops(app, scene), *live_effects(scene), *live_zones(scene)]
        if not causes:
            pen.text(body.inset(PAD)._replace(h=ROW), "Nothing bends time in this scene.", DIM)
        for row, cause in self._list.rows(pen, body, causes, CAUSE_HEIGHT):
            first, second = row.inset(PAD, 2).cut_top(ROW, -2)
            pen.fill(row.inset(PAD).cut_bottom(1)[0], RAISED)
            if isinstance(cause, Stop):
                draw_factor(pen, first, cause.label, cause.factor)
                details = cause.reason
            elif isinstance(cause, LiveZone):
                zone = cause.zone
                draw_factor(pen, first, zone.label, zone.factor, "zone")
                reach = name_of(world, zone.only) if zone.only else "all"
                details = f"on {reach} within {zone.radius:g} of {name_of(world, cause.holder)}"
            else:
                details = _draw_effect(pen, first, world, cause)
            pen.text(second, details, DIM)
            if not isinstance(cause, Stop):
                pen.add(Region(row, partial(show, cause.holder)))


def draw_factor(
    pen: Pen, row: Box, label: str, factor: float, remark: str = "", missed: str = ""
) -> None:
    """`missed` says why it does not count, if it does not."""
    cell, row = row.cut_left(_FACTOR_WIDTH, 2)
    color = BLUE if factor == 0 else TEXT if factor == 1 else AMBER if factor < 1 else GREEN
    pen.text(cell, times(factor), DIM if missed else color)
    row = pen.text(row, remark, DIM if missed else TEXT, right=True) if remark else row
    row = pen.text(row, missed, AMBER, right=True) if missed else row
    pen.text(row, label, DIM if missed else BRIGHT)


def _draw_effect(pen: Pen, row: Box, world: World, live: LiveEffect) -> str:
    """Returns its details."""
    effect, owner = live.effect, live.owner(world)
    duration, clock = effect.duration, effect.clock
    left = f"{duration:.2f} s {clock.name}" if duration is not None and clock else "lasts"
    draw_factor(pen, row, str(effect.label), live.factor, left, "masked" * live.masked)
    channel = "no channel" if effect.key is None else f"channel {effect.key}"
    owned = "no owner" if owner is None else f"owner {name_of(world, owner)}"
    return f"{channel} · {owned} · on {live.reach(world)}"
