"""Components and processors written for plain esper, which gain hit-stop without a change."""

from dataclasses import dataclass

import esper

from ecs import App, Clock, Phase, Scene, Tick, system

FLOOR = 300


# The esper game, as it was.


@dataclass
class Body:
    x: float
    y: float
    speed: float = 0.0
    landed: bool = False


class Fall(esper.Processor):
    def process(self, dt: float) -> None:
        for _, body in esper.get_component(Body):
            body.speed += 900 * dt
            body.y += body.speed * dt


class Bounce(esper.Processor):
    def process(self) -> None:
        for _, body in esper.get_component(Body):
            body.landed = body.y > FLOOR and body.speed > 0
            if body.landed:
                body.speed = -body.speed


# What is new.


@system(clock=Clock.SIM)
def hit_stop(tick: Tick) -> None:
    if any(body.landed for _, body in esper.get_component(Body)):
        tick.time.freeze_for(0.12)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw(tick: Tick) -> None:
    for _, body in esper.get_component(Body):
        tick.canvas.circle(body.x, body.y, 30, color=0x5BC0EB)


def make_app() -> App:
    app, scene = App(), Scene()
    scene.add_systems(Fall(), Bounce(), clock=Clock.SIM)
    scene.add_systems(hit_stop, draw)

    scene.world.activate()  # esper's own functions now work on this world
    for x, y in (-300, -300), (0, -100), (300, 100):
        esper.create_entity(Body(x, y))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run("esper with hit-stop")
