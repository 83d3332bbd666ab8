"""Holding the load steady."""

from math import tau
from random import Random

import esper

from bench.plain.components import Bullet, Enemy, Position
from bench.plain.copying import blueprint
from bench.plain.shared import launch, spawn
from components.enemies import Spawns
from components.run import Launch
from ecs import Prefab, World
from hitstop.stress import Load


class TopUp(esper.Processor):
    def __init__(self, world: World, load: Load, seed: int) -> None:
        self.load = load
        self.random = Random(seed)
        weights = {
            prefab: spawns.weight
            for prefab in world.catalog(Prefab)
            if prefab.name in load.kinds and (spawns := prefab.try_get(Spawns))
        }
        self.kinds = [blueprint(prefab.components) for prefab in weights]
        self.weights = list(weights.values())
        weapon = world.resource(Launch).ship.weapons[0]
        self.bullet, self.level = blueprint(weapon.bullet.components), weapon.levels[0]

    def process(self, dt: float) -> None:
        enemies_due = self.load.enemies - len(esper.get_component(Enemy))
        bullets_due = self.load.bullets - len(esper.get_component(Bullet))
        uniform, half, level = self.random.uniform, self.load.half_side, self.level
        for kind in self.random.choices(self.kinds, self.weights, k=max(enemies_due, 0)):
            spawn(kind, Position(uniform(-half, half), uniform(-half, half)))
        for _ in range(bullets_due):
            x, y = uniform(-half, half), uniform(-half, half)
            payload = Bullet(level.damage, 0, False)
            launch(self.bullet, x, y, uniform(0, tau), level.speed, payload)
