"""The offer of a revive."""

import math
from functools import partial

from components.look import Palette
from components.run import DeathScreen, DeclineRevive, Revival, Revive, Run
from components.run_look import RunLook, Showing
from ecs import Clock, Phase, Tick, system
from ecs.i18n import N_, ngettext, tr
from ecs.math import saturate
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.running import screen_ui
from systems.run.dialogs import buttons, centred, opacity_of

BUTTONS = {N_("Revive"): Revive(), N_("Give up"): DeclineRevive()}
PANEL_SIZE = (500, 330)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def answer_revive(tick: Tick) -> None:
    """`back` only moves to the way out, so that one stray press never ends a run."""
    for screen, (death, showing) in tick.world.each(DeathScreen, Showing):
        if death.offered and opacity_of(tick, showing) == 1:
            ui = screen_ui(tick.world, screen)
            ui.on_back = partial(ui.focus, "Give up")
            ui.update(tick, buttons(centred(tick, PANEL_SIZE), BUTTONS, tick.scene.command))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_revive_offer(tick: Tick) -> None:
    for screen, (death, showing) in tick.world.each(DeathScreen, Showing):
        if death.offered:
            _draw_offer(tick, screen, showing)


def _draw_offer(tick: Tick, screen: int, showing: Showing) -> None:
    world, panel = tick.world, centred(tick, PANEL_SIZE)
    palette, revival = world.resource(Palette), world.resource(Revival)
    pen, x = pen_of(tick, layers.CARDS).faded(opacity_of(tick, showing)), panel.center[0]
    pen.shade(palette.space, world.resource(RunLook).shade)
    pen.panel(panel)
    screen_ui(world, screen).draw(tick, buttons(panel, BUTTONS, tick.scene.command), pen)
    pen.paragraph(panel.strip(28, 48, 16), tr("SHIP LOST"), palette.hull, size=38)
    terms = tr("Return with {hull:.0%} hull, a full shield and a shockwave", hull=revival.hull)
    pen.paragraph(panel.strip(78, 40, 16), terms, palette.text, size=16)
    left = world.resource(Run).revives_left
    stock = ngettext("{count} revive left", "{count} revives left", left)
    stock = tr("This is your last revive") if left == 1 else stock
    pen.paragraph(panel.strip(118, 20, 16), stock, palette.faint, size=16)

    seconds = max(revival.answer_time - showing.age, 0.0)
    pen.write(str(math.ceil(seconds)), x, panel.y + 178, palette.accent, size=44)
    fuse = panel.strip(216, 6, margin=32)
    pen.fill(fuse, palette.edge, corner=3)
    pen.fill(
        fuse._replace(w=fuse.w * saturate(seconds / revival.answer_time)), palette.accent, corner=3
    )
