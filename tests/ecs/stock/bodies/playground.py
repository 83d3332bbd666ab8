"""A scene with bodies, which a test steps by hand."""

from functools import cached_property

from ecs import App, MotionPlugin, Position, Scene, Velocity
from ecs.spatial.solid_grid import Cell, SolidGrid
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.bodies.plugin import BodyPlugin

TILE = 16
LEGEND = {
    "a": Cell.slope(0, 0.5),
    "b": Cell.slope(0.5, 1),
    "c": Cell.slope(1, 0.5),
    "d": Cell.slope(0.5, 0),
    "h": Cell.slope(0.5, 0.5),
    "7": Cell.slope(0, 1, ceiling=True),
    "F": Cell.slope(1, 0, ceiling=True),
    "u": Cell.slope(0, 1, one_way=True),
    "n": Cell.slope(1, 0, one_way=True),
}


class Thing:
    def __init__(self, world, entity):
        self.world, self.entity = world, entity

    at = property(lambda self: self.world.get(self.entity, Position))
    velocity = property(lambda self: self.world.get(self.entity, Velocity))
    body = property(lambda self: self.world.get(self.entity, Body))
    place = property(lambda self: (self.at.x, self.at.y))


class Playground:
    def __init__(self, level=None, cell_size=TILE, origin=(0, 0)):
        self.scene = Scene()
        self.world, self.time = self.scene.world, self.scene.time
        self.scene.add_plugin(MotionPlugin())
        self.scene.add_plugin(BodyPlugin())
        if level:
            self.world.add_resource(SolidGrid.from_text(level, cell_size, origin, LEGEND))

    @cached_property
    def app(self):
        app = App()
        app.push(self.scene)
        return app

    def spawn(self, x, y, *components, vx=0, vy=0):
        entity = self.world.spawn(Position(x, y), Velocity(vx, vy), *components)
        return Thing(self.world, entity)

    def hero(self, x, y, *components, gravity=900, **velocity):
        """It is 10 by 20."""
        return self.spawn(x, y, Body(10, 20, gravity=gravity), *components, **velocity)

    def crate(self, x, y, **velocity):
        return self.spawn(x, y, Body(16, 16, gravity=900), Solid(16, 16), **velocity)

    def step(self, count=1):
        for _ in range(count):
            self.app.frame(1 / 60)
