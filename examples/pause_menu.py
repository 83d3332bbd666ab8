"""Escape opens a menu. It is a scene of its own, and the one that it covers stands still."""

from ecs import App, Clock, Image, Phase, Position, Scene, Sprite, StockPlugins, Tick, system
from ecs.ui import Dialog, Menu, Options


@system(clock=Clock.SIM)
def spin(sprite: Sprite, dt: float) -> None:
    sprite.angle += 2 * dt


@system(clock=Clock.RAW, phase=Phase.INPUT)
def pause(tick: Tick) -> None:
    if tick.input.pressed("pause"):
        app = tick.app
        sure = Dialog("Quit?", "The square will stop for good.", {"Yes": app.quit, "No": None})
        app.push(Menu("Paused", {"Resume": app.pop, "Options": Options(), "Quit": sure}))


def make_app() -> App:
    app, scene = App(), Scene()
    app.input.bind("pause", "key:escape", "pad:start")
    scene.add_plugin(StockPlugins())
    scene.add_systems(pause, spin)
    scene.world.spawn(Position(), Sprite(Image.rect(300, 300, 0x5BC0EB, corner=30)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Pause menu: press Escape")
