"""The run at a glance: level, time, kills, weapons and who is flying."""

from components.experience import Experience
from components.hud import HudLook
from components.look import Palette
from components.run import Run
from components.ship import Autopilot, Ship
from components.weapons import Weapon
from ecs import Clock, Phase, Tick, system
from systems.hud.pen import MARGIN, PLATE_WIDTH, Box, Pen, clock_face, picture_of, ramp
from systems.look import layers

XP_BAR_HEIGHT = 8
WEAPON_WIDTH, WEAPON_HEIGHT, WEAPON_GAP = 210, 36, 6


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_progress(tick: Tick) -> None:
    progress, palette = tick.world.resource(Experience), tick.world.resource(Palette)
    pen, (width, height) = Pen(tick.canvas, layers.HUD), tick.canvas.size
    bar = Box(0, height - XP_BAR_HEIGHT, width, XP_BAR_HEIGHT)
    pen.box(bar, palette.edge, opacity=0.7)
    if progress.cost:
        pen.box(bar._replace(w=width * ramp(progress.xp / progress.cost)), palette.xp)
    plate = Box(width - MARGIN - PLATE_WIDTH, height - MARGIN - 58, PLATE_WIDTH, 58)
    pen.plate(plate, palette.panel)
    pen.text(f"LEVEL {progress.level}", *plate.strip(6, 30).center, 22, palette.xp)
    earned = f"{int(progress.xp)} / {progress.cost:.0f} XP"
    pen.text(earned, *plate.strip(34, 18).center, 14, palette.faint)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_run(tick: Tick) -> None:
    palette, kills = tick.world.resource(Palette), tick.world.resource(Run).kills
    pen, width = Pen(tick.canvas, layers.HUD), tick.canvas.size[0]
    clock = Box(width / 2 - 54, 18, 108, 40)
    pen.plate(clock, palette.panel)
    pen.text(clock_face(tick.time.fixed_elapsed), *clock.center, 28, palette.text)
    tally = Box(width - MARGIN - PLATE_WIDTH, 18, PLATE_WIDTH, 40)
    pen.plate(tally, palette.panel)
    pen.text("KILLS", tally.x + 10, tally.center[1], 13, palette.faint, "midleft")
    pen.text(f"{kills:,}", tally.x + tally.w - 10, tally.center[1], 22, palette.text, "midright")


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_weapons(tick: Tick) -> None:
    palette, pen = tick.world.resource(Palette), Pen(tick.canvas, layers.HUD)
    carried = [
        weapon
        for ship, _ in tick.world.each(Ship)
        for child in tick.world.children(ship)
        if (weapon := tick.world.try_get(child, Weapon))
    ]
    top = tick.canvas.size[1] - MARGIN - len(carried) * (WEAPON_HEIGHT + WEAPON_GAP) + WEAPON_GAP
    for row, weapon in enumerate(carried):
        if (kind := weapon.kind) is None:
            continue
        y = top + row * (WEAPON_HEIGHT + WEAPON_GAP)
        slot = Box(MARGIN, y, WEAPON_WIDTH, WEAPON_HEIGHT)
        pen.plate(slot, palette.panel)
        pen.icon(picture_of(kind.bullet), Box(slot.x + 5, y + 3, 36, slot.h - 6))
        pen.fit(kind.title, Box(slot.x + 46, y, 112, slot.h), 14, palette.text, "midleft")
        level = "MAX" if weapon.level >= len(kind.levels) else f"LV {weapon.level}"
        pen.text(level, slot.x + slot.w - 10, slot.center[1], 13, kind.color, "midright")


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_hint(tick: Tick) -> None:
    """Tell a pilot the controls as the run starts, or say that there is no pilot."""
    look, palette = tick.world.resource(HudLook), tick.world.resource(Palette)
    width, height = tick.canvas.size
    for ship, _ in tick.world.each(Ship):
        if tick.world.has(ship, Autopilot):
            pen, tag = Pen(tick.canvas, layers.HUD), Box(width / 2 - 54, 64, 108, 24)
            pen.box(tag, palette.accent, opacity=0.7, width=1, corner=12)
            pen.text("AUTOPILOT", *tag.center, 13, palette.accent)
        else:
            opacity = ramp((look.hint_time - tick.time.fixed_elapsed) / look.fade_time)
            pen = Pen(tick.canvas, layers.HUD, opacity)
            pen.text(look.hint, width / 2, height - 62, 17, palette.faint)
