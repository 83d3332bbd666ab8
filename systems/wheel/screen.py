"""Drawing the wheel's screen, which never shows a result before the spin has landed on it."""

from collections.abc import Sequence

from components.card_text import percent
from components.look import Palette
from components.wheel import Slice, Wheel
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import Clock, Phase, Tick, World, system
from ecs.easing import out_cubic
from ecs.i18n import N_, ngettext, tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.hints import hint
from systems.menus.running import screen_ui
from systems.wheel.disc import draw_disc
from systems.wheel.input import wheel_buttons
from systems.wheel.layout import PADDING, panel_box, wheel_box

LEGEND_TOP, LEGEND_HEIGHT, TALLEST_ROW = 92, 440, 56
HAUL_SIZE, MOST_IN_HAUL = 38, 12


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_wheel(tick: Tick) -> None:
    world, menu = tick.world, tick.world.resource(WheelMenu)
    if (wheel := world.try_get(menu.screen, Wheel)) is None:
        return
    look, palette = world.resource(WheelLook), world.resource(Palette)
    entered = out_cubic(menu.age / look.fade_time)
    pen, slices, landed = pen_of(tick, layers.CARDS).faded(entered), [*wheel.slices], wheel.landed
    if menu.stage is not WheelStage.CHOOSING:
        slices[landed[-1].place] = landed[-1]
    pen.shade(palette.space, look.shade)
    box, panel = wheel_box(tick), panel_box(tick)
    draw_disc(pen, world, box.grown(-60 * (1 - entered)), slices)
    if menu.stage is WheelStage.RESULT:
        _draw_result(pen, world, box, landed[-1])
    _draw_haul(pen, palette, box, landed[:-1] if menu.stage is WheelStage.SPINNING else landed)
    _draw_heading(pen, world, panel, slices)
    _draw_legend(pen, world, panel, slices, landed)
    _draw_buttons(pen, tick, panel)


def _draw_heading(pen: Pen, world: World, panel: Box, slices: Sequence[Slice]) -> None:
    palette, prizes = world.resource(Palette), sum(each.is_prize for each in slices)
    pen.panel(panel)
    pen.paragraph(
        panel.strip(16, 44, PADDING),
        tr("WHEEL OF FORTUNE"),
        world.resource(WheelLook).color,
        size=34,
    )
    chance = percent(prizes / len(slices))
    odds = tr("{chance} to win. A prize won becomes a penalty.", chance=chance)
    text = odds if prizes else tr("You have won every prize.")
    pen.paragraph(panel.strip(60, 22, PADDING), text, palette.faint, size=16)


def _draw_legend(
    pen: Pen, world: World, panel: Box, slices: Sequence[Slice], landed: Sequence[Slice]
) -> None:
    """The row under the pointer is lit, and so for a moment is one that has just gone bad."""
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    palette, height = world.resource(Palette), min(LEGEND_HEIGHT / len(slices), TALLEST_ROW)
    lit = 1.0
    if menu.stage is WheelStage.CHOOSING:
        lit = 1 - saturate(menu.stage_age / look.turn_time) if landed and landed[-1].is_prize else 0
    for each in slices:
        row = panel.strip(LEGEND_TOP + each.place * height, height - 2, PADDING - 6)
        if lit and each.place == int(menu.turned) % len(slices):
            pen.fill(row, each.kind.color, opacity=0.22 * lit, corner=8)
        pen.image(Box(row.x + 4, row.y, row.h, row.h), each.kind.icon)
        title = Box(row.x + row.h + 12, row.y, 142, row.h)
        pen.paragraph(title, tr(each.kind.title), each.kind.color, size=17, anchor="midleft")
        text = Box(title.x + title.w + 6, row.y, row.w - row.h - title.w - 26, row.h)
        color = palette.text if each.is_prize else palette.faint
        pen.paragraph(text, each.kind.describe(), color, size=15, anchor="midright")


def _draw_result(pen: Pen, world: World, wheel: Box, landed: Slice) -> None:
    look, palette = world.resource(WheelLook), world.resource(Palette)
    risen = out_cubic(world.resource(WheelMenu).stage_age / look.fade_time)
    pen, kind = pen.faded(risen), landed.kind
    plate = wheel.strip(wheel.h / 2 + 72 + 24 * (1 - risen), 112, 60)
    pen.fill(plate, palette.panel, corner=14)
    pen.fill(plate, kind.color, width=3, corner=14)
    pen.paragraph(
        plate.strip(10, 20),
        tr("YOU WIN") if landed.is_prize else tr("BAD LUCK"),
        palette.faint,
        size=15,
    )
    pen.paragraph(plate.strip(29, 42, 14), tr(kind.title), kind.color, size=32)
    pen.paragraph(plate.strip(72, 30, 14), kind.describe(), palette.text, size=19)


def _draw_haul(pen: Pen, palette: Palette, wheel: Box, landed: Sequence[Slice]) -> None:
    if not landed:
        return
    shown, line = landed[-MOST_IN_HAUL:], wheel.strip(wheel.h + 32, 20)
    promise = tr("Yours when you leave")
    if hidden := len(landed) - len(shown):
        promise = ngettext(
            "Yours when you leave, with {count} more",
            "Yours when you leave, with {count} more",
            hidden,
        )
    pen.paragraph(line, promise, palette.faint, size=15)
    left = line.center[0] - len(shown) * (HAUL_SIZE + 4) / 2
    for place, each in enumerate(shown):
        tile = Box(left + place * (HAUL_SIZE + 4) + 2, line.y + 24, HAUL_SIZE, HAUL_SIZE)
        pen.fill(tile, palette.panel, corner=8)
        pen.fill(tile, each.kind.color, width=1.5, corner=8)
        pen.image(tile.grown(-2), each.kind.icon)


def _draw_buttons(pen: Pen, tick: Tick, panel: Box) -> None:
    menu = tick.world.resource(WheelMenu)
    screen_ui(tick.world, menu.screen).draw(tick, wheel_buttons(tick), pen)
    legend = N_("{confirm}: skip")
    if menu.stage is WheelStage.CHOOSING:
        legend = N_("{left} / {right}: choose      {confirm}: confirm      {back}: leave")
    keys = {action: hint(tick, action) for action in ("left", "right", "confirm", "back")}
    line = panel.strip(panel.h - 34, 20, PADDING)
    pen.paragraph(line, tr(legend, **keys), pen.theme.dim, size=14)
