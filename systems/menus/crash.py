"""The screen that follows an exception."""

from functools import partial

from components.look import Palette
from components.menus import ContinueRun, Crash, QuitGame, SwitchOffMod
from components.run import LeaveRun
from ecs import Clock, Phase, Tick, system
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.rows import HEAD, SIDE, Listing, Row, draw_listing, lay_out, update_rows

WIDTH, ROOM = 860, 200
DEAF_FOR = 0.8  # seconds: the player was flying, and is still pressing things


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_crash_screen(tick: Tick) -> None:
    if tick.time.raw_elapsed >= DEAF_FOR:
        listing = _listing(tick)
        update_rows(tick, listing.rows, lay_out(tick, listing)[1])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_crash_screen(tick: Tick) -> None:
    palette, crash = tick.world.resource(Palette), tick.world.resource(Crash)
    pen, listing = pen_of(tick, layers.MENU), _listing(tick)
    pen.shade(palette.space, 1)
    draw_listing(tick, pen, listing)
    room = lay_out(tick, listing)[0].strip(HEAD, ROOM, SIDE)
    pen.paragraph(room.strip(0, 64), crash.error, palette.streak, size=22)
    pen.paragraph(room.strip(68, ROOM - 80), "\n".join(crash.details), palette.faint, size=16)


def _listing(tick: Tick) -> Listing:
    crash, rows = tick.world.resource(Crash), []
    if crash.saved_run:
        go_on = partial(tick.send, ContinueRun())
        rows.append(Row("Continue from the last autosave", go_on, crash.saved_run))
    if crash.mod:
        label = f"Continue without {crash.mod}" if crash.saved_run else f"Switch {crash.mod} off"
        note = "The mod stays off until the game is started again."
        rows.append(Row(label, partial(tick.send, SwitchOffMod()), note))
    kept = "The autosave is kept." if crash.saved_run else ""
    rows.append(Row("Title screen", partial(tick.send, LeaveRun()), kept))
    rows.append(Row("Quit game", partial(tick.send, QuitGame()), kept))
    return Listing("A mod has failed" if crash.mod else "The game has failed", rows, WIDTH, ROOM)
