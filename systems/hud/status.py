"""The run at a glance: level, sector, time, kills and revives."""

import math

from components.experience import Experience
from components.look import Palette
from components.run import Revival, Run
from components.sectors import Course, Sector
from ecs import Clock, Phase, Tick, system
from ecs.i18n import number, tr
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.readouts import format_time
from systems.hud.theme import MARGIN, PLATE_WIDTH, pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers
from systems.run.difficulty import planet_of, sector_of
from systems.screens import hud_is_visible

XP_BAR_HEIGHT = 8
TOP, HEIGHT, SECTOR_WIDTH = 18, 40, 290
# From the right edge of the screen, which leaves the corner to the pause button.
TALLY_INSET = MARGIN + 44
REVIVES = Box(24, 102, 144, 28)
PIP, MOST_PIPS = 10, 3


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_progress(tick: Tick) -> None:
    progress, palette = tick.world.resource(Experience), tick.world.resource(Palette)
    pen, (width, height) = pen_of(tick, layers.HUD), tick.canvas.size
    bar = Box(0, height - XP_BAR_HEIGHT, width, XP_BAR_HEIGHT)
    pen.fill(bar, palette.edge, opacity=0.7)
    if progress.cost:
        pen.fill(bar._replace(w=width * saturate(progress.xp / progress.cost)), palette.xp)
    plate = Box(width - MARGIN - PLATE_WIDTH, height - MARGIN - 58, PLATE_WIDTH, 58)
    pen = hud_panel(tick, "level", plate)
    level = tr("LEVEL {level}", level=progress.level)
    pen.text(plate.strip(6, 30, margin=8), level, palette.xp, size=22, anchor="center")
    earned = tr("{earned:,} / {cost:,.0f} XP", earned=int(progress.xp), cost=progress.cost)
    pen.paragraph(plate.strip(34, 18, margin=4), earned, palette.faint, size=14)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_sector(tick: Tick) -> None:
    """The clock counts down to an open sector's end, and up through overtime or a boss fight."""
    world = tick.world
    sector, palette = world.resource(Sector), world.resource(Palette)
    label = tr(
        "SECTOR {number} / {count}", number=sector.number, count=len(world.resource(Course).sectors)
    )
    title, color = tr(sector_of(world).title), palette.text
    if sector.has_boss:
        time = format_time(sector.elapsed)
    elif sector.overtime and not sector.cleared:
        time, title, color = f"+{format_time(sector.overtime)}", tr("OVERTIME"), palette.danger
    else:
        time = format_time(max(math.ceil(round(sector.duration - sector.elapsed, 3)), 0))
    plate = Box((tick.canvas.size[0] - SECTOR_WIDTH) / 2, TOP, SECTOR_WIDTH, HEIGHT)
    words = Box(plate.x + 12, plate.y, 172, plate.h)
    pen = hud_panel(tick, "sector", plate)
    pen.paragraph(words.strip(3, 16), label, planet_of(world).color, size=12, anchor="midleft")
    pen.paragraph(words.strip(18, 19), title, color, size=15, anchor="midleft")
    pen.write(time, plate.x + plate.w - 12, plate.center[1], color, size=28, anchor="midright")


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_kills(tick: Tick) -> None:
    palette, kills = tick.world.resource(Palette), tick.world.resource(Run).kills
    tally = Box(tick.canvas.size[0] - TALLY_INSET - PLATE_WIDTH, TOP, PLATE_WIDTH, HEIGHT)
    pen = hud_panel(tick, "kills", tally)
    room = tally.inset(10)
    used = pen.text(room._replace(w=room.w / 2), tr("KILLS"), palette.faint, size=13)
    pen.text(
        room.cut_left(used, 4)[1], number(kills, ","), palette.text, size=22, anchor="midright"
    )


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_revives(tick: Tick) -> None:
    """A pip for each, hollow once it is spent, or a number if there are too many."""
    left, palette = tick.world.resource(Run).revives_left, tick.world.resource(Palette)
    if not (pips := max(tick.world.resource(Revival).revives, left)):
        return
    pen, y = hud_panel(tick, "revives", REVIVES), REVIVES.center[1]
    pen.text(REVIVES.inset(10)._replace(w=80), tr("REVIVES"), palette.faint, size=13)
    if pips > MOST_PIPS:
        pen.write(
            str(left), REVIVES.x + REVIVES.w - 10, y, palette.accent, size=15, anchor="midright"
        )
        return
    for place in range(pips):
        pip = Box(REVIVES.x + 94 + place * (PIP + 5), y - PIP / 2, PIP, PIP)
        color, width = (palette.accent, 0) if place < left else (palette.faint, 1)
        pen.fill(pip, color, width=width, corner=PIP / 2)
