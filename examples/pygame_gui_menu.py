"""A menu made with pygame_gui, over a game. It needs `pip install pygame_gui`."""

import pygame
import pygame_gui
from pygame_gui.elements import UIButton, UIHorizontalSlider, UITextEntryLine

from ecs import App, Clock, Image, Phase, Position, Scene, Sprite, StockPlugins, Tick, system

SIZE = 960, 540


@system(clock=Clock.SIM)
def spin(sprite: Sprite, dt: float) -> None:
    sprite.angle += 2 * dt


def make_app() -> App:
    pygame.init()
    pygame.display.set_mode(SIZE, pygame.HIDDEN)  # pygame_gui calls convert_alpha, which needs it
    manager, layer = pygame_gui.UIManager(SIZE), pygame.Surface(SIZE, pygame.SRCALPHA)
    freeze = UIButton(pygame.Rect(40, 40, 240, 50), "Hit-stop", manager)
    speed = UIHorizontalSlider(pygame.Rect(40, 110, 240, 30), 1.0, (0.1, 3.0), manager)
    name = UITextEntryLine(pygame.Rect(40, 160, 240, 40), manager, placeholder_text="Name it")
    leave = UIButton(pygame.Rect(40, 220, 240, 50), "Quit", manager)

    @system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
    def run_menu(tick: Tick) -> None:
        for event in tick.read_pygame_events():
            manager.process_events(event)
            if event.type == pygame_gui.UI_HORIZONTAL_SLIDER_MOVED:
                tick.app.speed = speed.get_current_value()
            elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element is freeze:
                tick.time.freeze_for(0.5)
            elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element is leave:
                tick.app.quit()
        manager.update(tick.dt)

    @system(clock=Clock.RAW, phase=Phase.RENDER)
    def draw_menu(tick: Tick) -> None:
        tick.canvas.text(name.get_text(), 120, 200, size=36, anchor="center")
        layer.fill((0, 0, 0, 0))
        manager.draw_ui(layer)
        tick.canvas.surface(layer, premultiplied=True, screen=True)

    app, scene = App(size=SIZE), Scene()
    app.canvas.background = 0x141A2A
    scene.add_plugin(StockPlugins())
    scene.add_systems(run_menu, spin, draw_menu)
    scene.world.spawn(Position(120, 0), Sprite(Image.rect(220, 220, 0x5BC0EB, corner=24)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("pygame_gui")
