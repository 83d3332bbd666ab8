"""The results that follow the ship's end."""

from components.experience import Experience, Streak
from components.look import Palette
from components.menus import MenuLook
from components.run import DeathScreen, Restart, Run
from components.run_look import ResultsMenu
from ecs import Clock, Phase, Tick, system
from systems.hud.pen import Pen, clock_face, ramp
from systems.look import layers
from systems.menus.choosing import (
    BUTTON_WIDTH,
    button_boxes,
    centred,
    choose,
    draw_panel,
)

BUTTONS = ("Restart", "Quit")
PANEL_SIZE = (400, 424)
FIRST_ROW, ROW_HEIGHT = 104, 38


@system(clock=Clock.RAW, phase=Phase.INPUT)
def run_results_menu(tick: Tick) -> None:
    """It takes no input until it shows, since the player is still fighting as the ship goes."""
    menu, look = tick.world.resource(ResultsMenu), tick.world.resource(MenuLook)
    if not any(tick.world.each(DeathScreen)):
        menu.age, menu.selected = 0.0, 0
        return
    if _opacity(menu, look) == 1:
        boxes = button_boxes(centred(tick, *PANEL_SIZE), len(BUTTONS))
        menu.selected, chosen = choose(tick, boxes, menu.selected, "up", "down")
        if chosen and BUTTONS[menu.selected] == "Restart":
            tick.send(Restart())
        elif chosen:
            tick.app.quit()
    menu.age += tick.dt


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_results(tick: Tick) -> None:
    world = tick.world
    menu, look = world.resource(ResultsMenu), world.resource(MenuLook)
    pen = Pen(tick.canvas, layers.MENU, _opacity(menu, look))
    if not pen.opacity:
        return
    palette, panel = world.resource(Palette), centred(tick, *PANEL_SIZE)
    pen.shade(palette.space, look.shade)
    draw_panel(pen, palette, panel, BUTTONS, menu.selected)
    pen.text("SHIP LOST", panel.center[0], panel.y + 58, 38, palette.hull)
    results = {
        "Time": clock_face(tick.time.fixed_elapsed),
        "Kills": f"{world.resource(Run).kills:,}",
        "Level": str(world.resource(Experience).level),
        "Best streak": f"{world.resource(Streak).best:,}",
    }
    for place, (label, value) in enumerate(results.items()):
        row = panel.strip(FIRST_ROW + place * ROW_HEIGHT, ROW_HEIGHT, (panel.w - BUTTON_WIDTH) / 2)
        pen.box(row.strip(row.h, 1), palette.edge)
        pen.text(label, row.x, row.center[1], 18, palette.faint, "midleft")
        pen.text(value, row.x + row.w, row.center[1], 22, palette.text, "midright")


def _opacity(menu: ResultsMenu, look: MenuLook) -> float:
    return ramp((menu.age - look.results_delay) / look.fade_time)
