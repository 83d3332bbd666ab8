"""The pause menu."""

from components.look import Palette
from components.menus import MenuLook, PauseMenu
from components.run import DeathScreen, Restart
from ecs import Clock, Phase, Tick, system
from systems.hud.pen import Pen
from systems.look import layers
from systems.menus.choosing import button_boxes, centred, choose, draw_panel, take

BUTTONS = ("Resume", "Restart", "Quit")
PANEL_SIZE = (360, 312)


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def run_pause_menu(tick: Tick) -> None:
    menu, toggled = tick.world.resource(PauseMenu), take(tick, "pause")
    if menu.pause is None or not menu.is_open:
        # The results have the same buttons, and nothing is left to pause.
        if toggled and not any(tick.world.each(DeathScreen)):
            menu.pause, menu.selected = tick.time.pause(), 0
        return
    boxes = button_boxes(centred(tick, *PANEL_SIZE), len(BUTTONS))
    menu.selected, chosen = choose(tick, boxes, menu.selected, "up", "down")
    button = BUTTONS[menu.selected] if chosen else None
    if toggled or button == "Resume":
        menu.pause.release()
    elif button == "Restart":
        tick.send(Restart())
    elif button == "Quit":
        tick.app.quit()


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_pause_menu(tick: Tick) -> None:
    menu, palette = tick.world.resource(PauseMenu), tick.world.resource(Palette)
    if menu.is_open:
        pen, panel = Pen(tick.canvas, layers.MENU), centred(tick, *PANEL_SIZE)
        pen.shade(palette.space, tick.world.resource(MenuLook).shade)
        draw_panel(pen, palette, panel, BUTTONS, menu.selected)
        pen.text("PAUSED", panel.center[0], panel.y + 58, 38, palette.text)
