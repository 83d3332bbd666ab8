"""The kill streak, and the pop-up when it pays."""

from components.experience import Milestone, Streak
from components.hud import HudLook, Popup
from components.look import Palette
from ecs import Clock, Phase, Tick, system
from ecs.i18n import ngettext, number, tr
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.status import TALLY_INSET
from systems.hud.theme import PLATE_WIDTH, pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers
from systems.screens import hud_is_visible

# Under the count, clear of the boss's bar and of a sector's banner.
POPUP_Y, POPUP_RISE = 122, 18


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_streak(tick: Tick) -> None:
    """The count, over a fuse that shows how long is left for the next kill."""
    streak, palette = tick.world.resource(Streak), tick.world.resource(Palette)
    if streak.kills < tick.world.resource(HudLook).least_streak:
        return
    plate = Box(tick.canvas.size[0] - TALLY_INSET - PLATE_WIDTH, 64, PLATE_WIDTH, 36)
    pen = hud_panel(tick, "streak", plate)
    count = tr("STREAK {kills:,}", kills=streak.kills)
    pen.text(plate.strip(0, 30, margin=8), count, palette.streak, size=16, anchor="center")
    if streak.timer and streak.timer.duration:
        fuse, left = plate.strip(27, 3, margin=10), 1 - streak.timer.elapsed / streak.timer.duration
        pen.fill(fuse._replace(w=fuse.w * saturate(left)), palette.streak)


@system(clock=Clock.RAW)
def pop_up_milestones(tick: Tick) -> None:
    popup = tick.world.resource(Popup)
    popup.left = max(popup.left - tick.dt, 0.0)
    for milestone in tick.read(Milestone):
        popup.kills, popup.xp = milestone.kills, milestone.xp
        popup.left = tick.world.resource(HudLook).popup_time


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_milestone(tick: Tick) -> None:
    popup, look = tick.world.resource(Popup), tick.world.resource(HudLook)
    palette = tick.world.resource(Palette)
    pen = pen_of(tick, layers.HUD).faded(saturate(popup.left / look.fade_time))
    x = tick.canvas.size[0] - TALLY_INSET - PLATE_WIDTH / 2
    y = POPUP_Y + POPUP_RISE * (popup.left / look.popup_time) ** 6
    streak = ngettext("{count} KILL STREAK", "{count} KILL STREAK", popup.kills)
    line = Box(x, y, 0, 0).inset(x - tick.canvas.size[0] + 8)
    pen.text(line, streak, palette.streak, size=26, anchor="center")
    pen.write(tr("+{amount} XP", amount=number(popup.xp, "g")), x, y + 28, palette.xp, size=20)
