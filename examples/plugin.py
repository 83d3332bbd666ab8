"""A plugin of your own: it adds a system and a resource, and hears of each step and each rewind."""

from dataclasses import dataclass, field

from ecs import App, Clock, Image, Phase, Plugin, Position, Scene, Sprite, StockPlugins, Tick
from ecs import Velocity, presentation, system


@presentation
@dataclass
class Trail:
    points: list[tuple[float, float]] = field(default_factory=list)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_trail(tick: Tick) -> None:
    for x, y in tick.world.resource(Trail).points[::-4]:
        tick.canvas.circle(x, y, 3, color=0x5BC0EB, layer=-1)


class TrailPlugin(Plugin):
    """Leaves dots behind one entity."""

    def __init__(self, entity: int) -> None:
        self.entity = entity

    def build(self, scene: Scene) -> None:
        scene.world.add_resource(Trail())
        scene.add_system(draw_trail)

    def after_step(self, scene: Scene) -> None:
        at, points = scene.world.get(self.entity, Position), scene.world.resource(Trail).points
        points[:] = [*points[-120:], (at.x, at.y)]

    def on_restore(self, scene: Scene) -> None:
        scene.world.resource(Trail).points.clear()  # a rewind or a load: it was never there


@system(clock=Clock.SIM)
def orbit(tick: Tick) -> None:
    for batch in tick.batches(Position, Velocity):
        batch[Velocity].x -= 4 * batch[Position].x * batch.dt
        batch[Velocity].y -= 9 * batch[Position].y * batch.dt


def make_app() -> App:
    app, scene = App(), Scene()
    scene.add_plugin(StockPlugins())
    scene.add_system(orbit)
    comet = scene.world.spawn(Position(400, 0), Velocity(0, 600), Sprite(Image.circle(12)))
    scene.add_plugin(TrailPlugin(comet))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("Plugin")
