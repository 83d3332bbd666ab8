"""The screen that follows an exception."""

from functools import partial

from components.look import Palette
from components.menus import ContinueRun, Crash, QuitGame, SwitchOffMod
from components.run import LeaveRun
from ecs import Clock, Phase, Tick, system
from ecs.i18n import N_, tr
from ecs.ui import Label, Panel, Space, Widget
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.running import hint_line, menu_ui, row, update_menu

WIDTH, ERROR_HEIGHT, DETAILS_HEIGHT = 860, 64, 120
DEAF_FOR = 0.8  # seconds: the player was flying, and is still pressing things


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_crash_screen(tick: Tick) -> None:
    if tick.time.raw_elapsed >= DEAF_FOR:
        update_menu(tick, [_panel(tick)])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_crash_screen(tick: Tick) -> None:
    pen = pen_of(tick, layers.MENU)
    pen.shade(tick.world.resource(Palette).space, 1)
    menu_ui(tick.world).draw(tick, _panel(tick), pen)


def _panel(tick: Tick) -> Panel:
    crash, palette = tick.world.resource(Crash), tick.world.resource(Palette)
    details = "\n".join(crash.details)
    rows: list[Widget] = [
        Label(crash.error, color=palette.streak, size=22, align="center", height=ERROR_HEIGHT),
        Label(details, color=palette.faint, size=16, align="center", height=DETAILS_HEIGHT),
        Space(),
    ]
    if crash.saved_run:
        go_on = partial(tick.send, ContinueRun())
        rows.append(row(tr("Continue from the last autosave"), go_on, crash.saved_run))
    if crash.mod:
        label = N_("Continue without {mod}") if crash.saved_run else N_("Switch {mod} off")
        note = tr("The mod stays off until the game is started again.")
        rows.append(row(tr(label, mod=crash.mod), partial(tick.send, SwitchOffMod()), note))
    kept = tr("The autosave is kept.") if crash.saved_run else ""
    rows.append(row(tr("Title screen"), partial(tick.send, LeaveRun()), kept))
    rows.append(row(tr("Quit game"), partial(tick.send, QuitGame()), kept))
    title = tr("A MOD HAS FAILED") if crash.mod else tr("THE GAME HAS FAILED")
    return Panel(rows, title, footer=[hint_line(tick.world)], width=WIDTH)
