"""Who is flying, and how."""

from components.hud import HudLook
from components.look import Palette
from components.ship import Autopilot, Ship
from ecs import Clock, Phase, Tick, system
from ecs.i18n import N_, tr
from ecs.input import control_label
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.hints import control_of, hint
from systems.screens import hud_is_visible

ABOVE_FOOT = 62


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_hint(tick: Tick) -> None:
    """Tell a pilot the controls as the run starts, or say that there is no pilot."""
    look, palette = tick.world.resource(HudLook), tick.world.resource(Palette)
    width, height = tick.canvas.size
    opacity = saturate((look.hint_time - tick.time.fixed_elapsed) / look.fade_time)
    for ship, _ in tick.world.each(Ship):
        if tick.world.has(ship, Autopilot):
            pen, tag = pen_of(tick, layers.HUD), Box(width / 2 - 60, height - 48, 120, 24)
            pen.fill(tag, palette.accent, opacity=0.7, width=1, corner=12)
            pen.text(tag.inset(8), tr("AUTOPILOT"), palette.accent, size=13, anchor="center")
        elif opacity:
            area = Box(width / 2 - 360, height - ABOVE_FOOT - 26, 720, 52)
            pen_of(tick, layers.HUD).faded(opacity).paragraph(
                area, _controls(tick), palette.faint, size=17
            )


def _controls(tick: Tick) -> str:
    """An action with no control goes unmentioned."""
    flying = _tips(
        (N_("Fly with {control}"), _steering(tick)),
        (N_("{control} and hold to fly to the pointer"), hint(tick, "click")),
    )
    rest = _tips(
        (N_("{control} switches weapons to manual"), hint(tick, "switch_modes")),
        (N_("{control} fires them"), hint(tick, "fire")),
        (N_("{control} pauses"), hint(tick, "pause")),
    )
    return f"{flying}\n{rest}"


def _tips(*tips: tuple[str, str]) -> str:
    return "  ·  ".join(tr(tip, control=control) for tip, control in tips if control)


def _steering(tick: Tick) -> str:
    """Four keys, or the one stick that all four controls are of."""
    controls = filter(None, (control_of(tick, way) for way in ("up", "left", "down", "right")))
    return " ".join(dict.fromkeys(map(_device_or_label, controls)))


def _device_or_label(control: str) -> str:
    devices = {"pad:left": "LS", "pad:right": "RS", "pad:dpad": tr("D-pad")}
    named = (name for start, name in devices.items() if control.startswith(start))
    return next(named, control_label(control))
