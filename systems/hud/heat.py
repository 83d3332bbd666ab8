"""The heat gauge, and its echo beside the ship when a stall is near."""

import math

from components.heat import STALL_HEAT, Heat, Heating, HeatLook, Stall
from components.look import Palette
from components.ship import Ship
from ecs import Clock, Phase, Position, Tick, drawn_position, system
from ecs.i18n import number, tr
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.hud.thinning import pen_on
from systems.hud.vitals import draw_label, reading_box
from systems.look import layers
from systems.screens import hud_is_visible

HEAT_BAR = Box(104, 76, 166, 10)
# From the ship's place on the screen.
ECHO_BAR, ECHO_LABEL_DROP = Box(-28, 34, 56, 5), 50


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_heat(tick: Tick) -> None:
    world = tick.world
    heating = world.resource(Heating)
    look = world.resource(HeatLook)
    palette = world.resource(Palette)
    for ship, (_, heat, _) in world.each(Ship, Heat, Position):
        stalled, pen = world.has(ship, Stall), pen_on(tick, "vitals")
        alarm = tr("STALL") if stalled else tr("HOT") if heat.level >= heating.warning else ""
        color = palette.danger if stalled else look.hot if alarm else look.cold
        mark = heating.cool if stalled else heating.warning
        _draw_bar(pen, palette, HEAT_BAR, heat.level, mark, color)
        draw_label(pen, tr("HEAT"), HEAT_BAR)
        reading = reading_box(HEAT_BAR)
        if not alarm:
            pen.text(reading, number(heat.boost - 1, "+.0%"), palette.faint, size=13)
            continue
        pen.text(reading, alarm, color, size=15)
        x, y = map(float, tick.camera.to_screen(*drawn_position(tick, ship), tick.canvas.size))
        pen = pen_of(tick, layers.HUD)
        echo = ECHO_BAR._replace(x=x + ECHO_BAR.x, y=y + ECHO_BAR.y)
        _draw_bar(pen, palette, echo, heat.level, mark, color)
        blink = 0.7 + 0.3 * math.cos(math.tau * look.blink_rate * tick.time.raw_elapsed)
        pen.faded(blink).write(alarm, x, y + ECHO_LABEL_DROP, color, size=13)


def _draw_bar(pen: Pen, palette: Palette, bar: Box, level: float, mark: float, color: int) -> None:
    pen.fill(bar, palette.edge, opacity=0.7, corner=4)
    if level:
        pen.fill(bar._replace(w=bar.w * min(level / STALL_HEAT, 1)), color, corner=4)
    pen.fill(bar._replace(x=bar.x + bar.w * mark / STALL_HEAT, w=2), palette.text, opacity=0.7)
