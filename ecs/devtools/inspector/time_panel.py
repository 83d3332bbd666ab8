"""Every stop, effect and zone of a scene."""

from functools import partial

from ecs.app import App
from ecs.devtools.inspector.focus import Focus
from ecs.devtools.inspector.labels import name_of, times
from ecs.devtools.inspector.time_status import (
    LiveEffect,
    LiveZone,
    Stop,
    live_effects,
    live_zones,
    stops,
)
from ecs.devtools.style import (
    AMBER,
    BLUE,
    BRIGHT,
    DIM,
    GREEN,
    RAISED,
    ROW,
    TEXT,
    message,
    remark,
    section,
    table,
    table_row,
    write,
)
from ecs.ui import Box, Pen, Widget
from ecs.world import World

CAUSE_HEIGHT = 2 * ROW + 2
_FACTOR_WIDTH = 48

_Cause = Stop | LiveEffect | LiveZone


def time_panel(box: Box, app: App, focus: Focus) -> Widget:
    """A click on an effect or a zone shows the entity that holds it."""
    scene, time = focus.scene, focus.scene.time

    def row(cause: _Cause) -> Widget:
        show = None if isinstance(cause, Stop) else partial(focus.show, cause.holder)
        return table_row(partial(_draw_cause, scene.world, cause), show, CAUSE_HEIGHT)

    causes = [*stops(app, scene), *live_effects(scene), *live_zones(scene)]
    body = table(causes, row) if causes else message("Nothing bends time in this scene.")
    clock = remark(f"step {time.steps}, {time.fixed_elapsed:.1f} s", right=True)
    return section(box, "Time", [clock], body)


def _draw_cause(world: World, cause: _Cause, pen: Pen, row: Box) -> None:
    first, second = row.inset(0, 2).cut_top(ROW, -2)
    pen.fill(row.cut_bottom(1)[0], RAISED)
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


def draw_factor(
    pen: Pen, row: Box, label: str, factor: float, left: str = "", missed: str = ""
) -> None:
    """`missed` says why it does not count, if it does not."""
    cell, row = row.cut_left(_FACTOR_WIDTH, 2)
    color = BLUE if factor == 0 else TEXT if factor == 1 else AMBER if factor < 1 else GREEN
    pen.text(cell, times(factor), DIM if missed else color)
    row = write(pen, row, left, DIM if missed else TEXT, right=True) if left else row
    row = write(pen, row, missed, AMBER, right=True) if missed else row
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
