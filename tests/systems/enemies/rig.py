"""A ship at the origin, and the game's own enemies under only the systems being tested."""

import numpy as np

from components.combat import Health, Shield, Side
from components.enemies import Crowding, Thinking
from components.ship import Ship
from components.spawning import Spawner
from ecs import Collider, Position, Prefab, Velocity
from systems.combat.recovery import start_bars_full
from systems.enemies.movement import notice_ship
from tests.rig import Rig
from tests.systems.look.rig import stillfire


def prefab(name):
    return stillfire().world.catalog(Prefab)[name]


class Field(Rig):
    def __init__(self, *systems, resources=(), hears=()):
        usual = [
            Thinking(near=500, every=4),
            Crowding(stiffness=12, neighbours=6),
            stillfire().world.resource(Spawner),
        ]
        chosen = {type(each): each for each in (*usual, *resources)}
        super().__init__(notice_ship, *systems, resources=chosen.values(), hears=hears)
        start_bars_full(self.scene)
        self.ship_at, self.course, self.health = Position(), Velocity(), Health(100)
        self.shield = Shield(0, 4, 0, 0, 0)
        body = Collider(10, layer=Side.SHIP)
        self.ship = self.world.spawn(
            Ship(), self.ship_at, self.course, self.health, self.shield, body
        )

    def __getitem__(self, kind):
        return self.world.resource(kind)

    def spawn(self, name, x, *components, y=0):
        return prefab(f"enemy.{name}").spawn(self.world, Position(x, y), *components)

    def all(self, kind):
        return self.world.gather(kind)[kind]

    def count(self, kind):
        return len(self.world.gather(kind))

    def least_gap(self, ids):
        at = self.world.read(ids, Position)
        gaps = np.hypot(at.x - at.x[:, None], at.y - at.y[:, None])
        return (gaps + np.diag([np.inf] * len(ids))).min()
