"""The hull and shield bars, and the warning while the shield is down."""

import math

from components.combat import Health, Shield
from components.heat import Stall
from components.hud import Gauge, HudLook, Vitals
from components.look import Palette
from components.ship import Ship
from ecs import Clock, Phase, Tick, system
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers
from systems.screens import hud_is_visible

PANEL = Box(24, 18, 336, 78)
SHIELD_BAR = Box(104, 28, 166, 14)
HULL_BAR = Box(104, 52, 166, 14)
WARNING_TAG = Box(174, 102, 136, 28)
LABEL_X = 34
WARNING_BANDS, BAND_WIDTH = 12, 3


@system(clock=Clock.RAW)
def track_vitals(tick: Tick) -> None:
    vitals, drain = tick.world.resource(Vitals), tick.world.resource(HudLook).drain * tick.dt
    vitals.hull.value = vitals.shield.value = 0.0
    for ship, (_, health) in tick.world.each(Ship, Health):
        vitals.hull.value, vitals.hull.maximum = health.hull, health.maximum
        if shield := tick.world.try_get(ship, Shield):
            vitals.shield.value, vitals.shield.maximum = shield.charge, shield.maximum
            vitals.shield.value *= not tick.world.has(ship, Stall)
    for gauge in (vitals.hull, vitals.shield):
        gauge.trail = max(gauge.value, gauge.trail - drain * gauge.maximum)
    exposed = vitals.hull.value and vitals.shield.maximum and not vitals.shield.value
    vitals.exposed_for = vitals.exposed_for + tick.dt if exposed else 0.0


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_vitals(tick: Tick) -> None:
    vitals, palette = tick.world.resource(Vitals), tick.world.resource(Palette)
    pen = hud_panel(tick, "vitals", PANEL)
    _draw_gauge(pen, palette, tr("SHIELD"), vitals.shield, SHIELD_BAR, palette.shield)
    _draw_gauge(pen, palette, tr("HULL"), vitals.hull, HULL_BAR, palette.hull)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_hull_warning(tick: Tick) -> None:
    """The screen's edge and the hull bar pulse."""
    exposed_for, look = tick.world.resource(Vitals).exposed_for, tick.world.resource(HudLook)
    if not exposed_for:
        return
    palette = tick.world.resource(Palette)
    pen = pen_of(tick, layers.HUD).faded(math.cos(math.pi * look.warning_rate * exposed_for) ** 2)
    for band in range(WARNING_BANDS):
        edge = Box(0, 0, *tick.canvas.size).grown(-band * BAND_WIDTH)
        opacity = look.warning_opacity * (1 - band / WARNING_BANDS) ** 2
        pen.fill(edge, palette.danger, opacity=opacity, width=BAND_WIDTH)
    pen.fill(HULL_BAR.grown(4), palette.danger, width=2, corner=7)
    steady = hud_panel(tick, "shield down", WARNING_TAG)
    steady.text(WARNING_TAG.inset(6), tr("SHIELD DOWN"), palette.danger, size=15, anchor="center")


def _draw_gauge(pen: Pen, palette: Palette, label: str, gauge: Gauge, bar: Box, color: int) -> None:
    if not gauge.maximum:
        return
    pen.fill(bar, palette.edge, opacity=0.7, corner=4)
    for amount, opacity in ((gauge.trail, 0.35), (gauge.value, 1)):
        filled = bar._replace(w=bar.w * saturate(amount / gauge.maximum))
        pen.fill(filled, color, opacity=opacity, corner=4)
    draw_label(pen, label, bar)
    # Rounded up, so that a ship that lives never reads 0.
    reading = f"{math.ceil(gauge.value)} / {math.ceil(gauge.maximum)}"
    pen.text(reading_box(bar), reading, palette.text, size=15)


def draw_label(pen: Pen, label: str, bar: Box) -> None:
    pen.text(bar._replace(x=LABEL_X, w=bar.x - LABEL_X - 4), label, pen.theme.dim, size=13)


def reading_box(bar: Box) -> Box:
    return bar._replace(x=bar.right + 10, w=PANEL.right - bar.right - 12)
