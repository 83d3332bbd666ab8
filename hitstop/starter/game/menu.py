"""A menu is a scene of its own. While it is on top, the scene below is only drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from ecs import Clock, Phase, Scene, Tick, presentation, system


@presentation
@dataclass
class Menu:
    title: str
    choices: dict[str, Callable[[], None]]
    row: int = 0


@system(clock=Clock.RAW, phase=Phase.INPUT)
def work_menu(tick: Tick) -> None:
    menu, pressed = tick.world.resource(Menu), tick.input.pressed
    menu.row = (menu.row + pressed("down") - pressed("up")) % len(menu.choices)
    if pressed("choose"):
        list(menu.choices.values())[menu.row]()
    elif pressed("pause") and "Resume" in menu.choices:
        menu.choices["Resume"]()


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_menu(tick: Tick) -> None:
    menu, canvas = tick.world.resource(Menu), tick.canvas
    canvas.rect(0, 0, *canvas.size, color=0x000000, opacity=0.7, screen=True)
    canvas.text(menu.title, 640, 240, size=64, bold=True, anchor="center", screen=True)
    for row, choice in enumerate(menu.choices):
        color = 0xFFC857 if row == menu.row else 0xFFFFFF
        canvas.text(choice, 640, 350 + 56 * row, size=36, color=color, anchor="center", screen=True)


def menu_scene(title: str, choices: dict[str, Callable[[], None]]) -> Scene:
    scene = Scene()
    scene.world.add_resource(Menu(title, choices))
    scene.add_systems(work_menu, draw_menu)
    return scene
