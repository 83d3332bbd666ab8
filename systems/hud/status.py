"""The run at a glance: level, sector, time, kills and revives."""

import math

from components.experience import Experience
from components.look import Palette
from components.run import Revival, Run
from components.sectors import Course, Sector
from ecs import Clock, Phase, Tick, system
from ecs.math import saturate
from systems.hud.pen import MARGIN, PLATE_WIDTH, Box, Pen, format_time
from systems.look import layers
from systems.run.difficulty import planet_of, sector_of
from systems.screens import hud_is_visible

XP_BAR_HEIGHT = 8
TOP, HEIGHT, SECTOR_WIDTH = 18, 40, 290
# From the right edge of the screen, which leaves the corner to the pause button.
TALLY_INSET = MARGIN + 44
REVIVES = Box(24, 102, 128, 28)
PIP, MOST_PIPS = 10, 3


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_progress(tick: Tick) -> None:
    progress, palette = tick.world.resource(Experience), tick.world.resource(Palette)
    pen, (width, height) = Pen(tick.canvas, layers.HUD), tick.canvas.size
    bar = Box(0, height - XP_BAR_HEIGHT, width, XP_BAR_HEIGHT)
    pen.box(bar, palette.edge, opacity=0.7)
    if progress.cost:
        pen.box(bar._replace(w=width * saturate(progress.xp / progress.cost)), palette.xp)
    plate = Box(width - MARGIN - PLATE_WIDTH, height - MARGIN - 58, PLATE_WIDTH, 58)
    pen.plate(plate, palette.panel)
    pen.text(f"LEVEL {progress.level}", *plate.strip(6, 30).center, 22, palette.xp)
    earned = f"{int(progress.xp):,} / {progress.cost:,.0f} XP"
    pen.fit(earned, plate.strip(34, 18, margin=4), 14, palette.faint)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_sector(tick: Tick) -> None:
    """The clock counts down to an open sector's end, and up through overtime or a boss fight."""
    world, pen = tick.world, Pen(tick.canvas, layers.HUD)
    sector, palette = world.resource(Sector), world.resource(Palette)
    label = f"SECTOR {sector.number} / {len(world.resource(Course).sectors)}"
    title, color = sector_of(world).title, palette.text
    if sector.has_boss:
        time = format_time(sector.elapsed)
    elif sector.overtime and not sector.cleared:
        time, title, color = f"+{format_time(sector.overtime)}", "OVERTIME", palette.danger
    else:
        time = format_time(max(math.ceil(round(sector.duration - sector.elapsed, 3)), 0))
    plate = Box((tick.canvas.size[0] - SECTOR_WIDTH) / 2, TOP, SECTOR_WIDTH, HEIGHT)
    words = Box(plate.x + 12, plate.y, 172, plate.h)
    pen.plate(plate, palette.panel)
    pen.fit(label, words.strip(3, 16), 12, planet_of(world).color, "midleft")
    pen.fit(title, words.strip(18, 19), 15, color, "midleft")
    pen.text(time, plate.x + plate.w - 12, plate.center[1], 28, color, "midright")


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_kills(tick: Tick) -> None:
    palette, kills = tick.world.resource(Palette), tick.world.resource(Run).kills
    pen = Pen(tick.canvas, layers.HUD)
    tally = Box(tick.canvas.size[0] - TALLY_INSET - PLATE_WIDTH, TOP, PLATE_WIDTH, HEIGHT)
    pen.plate(tally, palette.panel)
    pen.text("KILLS", tally.x + 10, tally.center[1], 13, palette.faint, "midleft")
    pen.text(f"{kills:,}", tally.x + tally.w - 10, tally.center[1], 22, palette.text, "midright")


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_revives(tick: Tick) -> None:
    """A pip for each, hollow once it is spent, or a number if there are too many."""
    left, palette = tick.world.resource(Run).revives_left, tick.world.resource(Palette)
    if not (pips := max(tick.world.resource(Revival).revives, left)):
        return
    pen, y = Pen(tick.canvas, layers.HUD), REVIVES.center[1]
    pen.plate(REVIVES, palette.panel)
    pen.text("REVIVES", REVIVES.x + 10, y, 13, palette.faint, "midleft")
    if pips > MOST_PIPS:
        pen.text(str(left), REVIVES.x + REVIVES.w - 10, y, 15, palette.accent, "midright")
        return
    for place in range(pips):
        pip = Box(REVIVES.x + 78 + place * (PIP + 5), y - PIP / 2, PIP, PIP)
        color, width = (palette.accent, 0) if place < left else (palette.faint, 1)
        pen.box(pip, color, width=width, corner=PIP / 2)
