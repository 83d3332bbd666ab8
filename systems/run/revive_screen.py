"""The offer of a revive."""

import math

from components.look import Palette
from components.run import DeathScreen, DeclineRevive, Revival, Revive, Run
from components.run_look import RunLook, Showing
from ecs import Clock, Phase, Tick, system
from ecs.math import saturate
from systems.hud.pen import Pen
from systems.look import layers
from systems.menus.selection import centred, consume_press
from systems.run.buttons import draw_dialog, opacity_of, press_button

BUTTONS = {"Revive": Revive(), "Give up": DeclineRevive()}
PANEL_SIZE = (500, 330)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def answer_revive(tick: Tick) -> None:
    """`back` only moves to the way out, so that one stray press never ends a run."""
    for _, (death, showing) in tick.world.each(DeathScreen, Showing):
        if not death.offered:
            continue
        if consume_press(tick, "back"):
            showing.selected = len(BUTTONS) - 1
        chosen = press_button(tick, showing, centred(tick, *PANEL_SIZE), len(BUTTONS))
        if chosen is not None:
            tick.scene.command(list(BUTTONS.values())[chosen])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_revive_offer(tick: Tick) -> None:
    for _, (death, showing) in tick.world.each(DeathScreen, Showing):
        if death.offered:
            _draw_offer(tick, showing)


def _draw_offer(tick: Tick, showing: Showing) -> None:
    world, panel = tick.world, centred(tick, *PANEL_SIZE)
    palette, revival = world.resource(Palette), world.resource(Revival)
    pen, x = Pen(tick.canvas, layers.CARDS, opacity_of(tick, showing)), panel.center[0]
    pen.shade(palette.space, world.resource(RunLook).shade)
    draw_dialog(pen, palette, panel, list(BUTTONS), showing.selected)
    pen.text("SHIP LOST", x, panel.y + 52, 38, palette.hull)
    terms = f"Return with {revival.hull:.0%} hull, a full shield and a shockwave"
    pen.text(terms, x, panel.y + 98, 16, palette.text)
    left = world.resource(Run).revives_left
    stock = "This is your last revive" if left == 1 else f"{left} revives left"
    pen.text(stock, x, panel.y + 124, 16, palette.faint)

    seconds = max(revival.answer_time - showing.age, 0.0)
    pen.text(str(math.ceil(seconds)), x, panel.y + 178, 44, palette.accent)
    fuse = panel.strip(216, 6, margin=32)
    pen.box(fuse, palette.edge, corner=3)
    pen.box(
        fuse._replace(w=fuse.w * saturate(seconds / revival.answer_time)), palette.accent, corner=3
    )
