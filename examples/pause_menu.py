"""Escape opens a menu. The pause belongs to the menu's entity, so it ends when the menu does."""

from ecs import App, Clock, Component, Image, Phase, Position, Scene, Sprite, Tick
from ecs import draw_sprites, presentation, remember_poses, system

CHOICES = "Resume", "Quit"


@presentation
class Menu(Component):
    row: int = 0


@system(clock=Clock.SIM)
def spin(tick: Tick) -> None:
    for batch in tick.batches(Sprite):
        batch[Sprite].angle += 2 * batch.dt


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def work_menu(tick: Tick) -> None:
    pressed = tick.input.pressed
    if pressed("pause") and not tick.world.count(Menu):
        tick.time.pause(owner=tick.world.spawn(Menu()))
        return
    for entity, (menu,) in tick.world.each(Menu):
        menu.row = (menu.row + pressed("down") - pressed("up")) % len(CHOICES)
        if pressed("choose") and CHOICES[menu.row] == "Quit":
            tick.app.quit()
        elif pressed("choose") or pressed("pause"):
            tick.world.despawn(entity)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_menu(tick: Tick) -> None:
    for _, (menu,) in tick.world.each(Menu):
        tick.canvas.rect(0, 0, *tick.canvas.size, color=0x000000, opacity=0.7, screen=True)
        for row, choice in enumerate(CHOICES):
            color, y = 0xFFC857 if row == menu.row else 0xFFFFFF, 330 + 60 * row
            tick.canvas.text(choice, 640, y, size=40, color=color, anchor="center", screen=True)


def make_app() -> App:
    app, scene = App(), Scene()
    app.input.bind("pause", "key:escape", "pad:start")
    app.input.bind("choose", "key:enter", "pad:a")
    app.input.bind("up", "key:up", "pad:dpad_up")
    app.input.bind("down", "key:down", "pad:dpad_down")

    scene.add_systems(work_menu, remember_poses, spin, draw_sprites, draw_menu)
    scene.world.spawn(Position(), Sprite(Image.rect(300, 300, 0x5BC0EB, corner=30)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Pause menu: press Escape")
