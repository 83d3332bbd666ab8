"""pymunk's crates on the engine's time. It needs `pip install pymunk`.

A click drops a crate, H is a hit-stop, Space holds slow motion, and R rewinds.
"""

import pymunk

from ecs import App, Clock, Component, Image, Phase, Plugin, Position, Scene, Sprite, StockPlugins
from ecs import Tick, system

SIDE, FLOOR = 60, 300
CRATE = Image.rect(SIDE, SIDE, 0xD9A066, corner=4)


class Crate(Component):
    """With its position and angle, all that it takes to make the body again."""

    speed_x: float = 0
    speed_y: float = 0
    spin: float = 0


class Physics(Plugin):
    """A snapshot cannot hold a pymunk space, so it is kept here and made from the components."""

    def build(self, scene: Scene) -> None:
        self.on_restore(scene)
        scene.add_system(system(clock=Clock.SIM)(self.step))

    def on_restore(self, scene: Scene) -> None:
        self.space, self.bodies = pymunk.Space(), dict[int, pymunk.Body]()
        self.space.gravity = 0, 900
        floor = pymunk.Segment(self.space.static_body, (-9999, FLOOR + 50), (9999, FLOOR + 50), 50)
        floor.friction = 1
        self.space.add(floor)

    def step(self, tick: Tick) -> None:
        crates = list(tick.world.each(Crate, Position, Sprite))
        for entity, (crate, at, sprite) in crates:
            if entity not in self.bodies:
                body = self.bodies[entity] = pymunk.Body()
                body.position, body.angle = (at.x, at.y), sprite.angle
                body.velocity, body.angular_velocity = (crate.speed_x, crate.speed_y), crate.spin
                box = pymunk.Poly.create_box(body, (SIDE, SIDE))
                box.mass, box.friction = 1, 0.6
                self.space.add(body, box)
        self.space.step(tick.dt)
        for entity, (crate, at, sprite) in crates:
            body = self.bodies[entity]
            (at.x, at.y), sprite.angle = body.position, body.angle
            (crate.speed_x, crate.speed_y), crate.spin = body.velocity, body.angular_velocity


@system(clock=Clock.SIM)
def play(tick: Tick) -> None:
    if tick.input.pressed("drop"):
        at = Position(*tick.camera.to_world(*tick.input.pointer, tick.canvas.size))
        tick.world.spawn(Crate(spin=2), at, Sprite(CRATE))
    if tick.input.pressed("hit"):
        tick.time.freeze_for(0.4)
    if tick.input.pressed("rewind"):
        tick.scene.rewind.back(2, duration=1)
    tick.time.scale = 0.2 if tick.input.held("slow") else 1


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_floor(tick: Tick) -> None:
    tick.canvas.rect(-640, FLOOR, 1280, 60, color=0x323D5C)
    tick.canvas.text("Click: drop    H: hit-stop    Space: slow    R: rewind", 30, 30, screen=True)


def make_app() -> App:
    app, scene = App(), Scene()
    keys = {"drop": "mouse:left", "hit": "key:h", "slow": "key:space", "rewind": "key:r"}
    for action, control in keys.items():
        app.input.bind(action, control)
    scene.add_plugin(StockPlugins())
    scene.add_plugin(Physics())
    scene.add_systems(play, draw_floor)
    for number in range(12):
        at = Position(number % 3 * 45 - 45, -80 * number)
        scene.world.spawn(Crate(spin=number % 5 - 2), at, Sprite(CRATE))
    app.push(scene)
    scene.rewind.record(seconds=10)
    return app


if __name__ == "__main__":
    make_app().run("pymunk crates")
