"""What is worth aiming at."""

from typing import NamedTuple

import numpy as np

from components.enemies import Enemy
from ecs import Collider, Floats, Ids, Position, World


class Targets(NamedTuple):
    entities: Ids
    x: Floats
    y: Floats


def targets(world: World) -> Targets:
    """The `entities`, `x` and `y` of the enemies, less any that has phased out of reach."""
    for enemies in world.edit(Enemy, Position, Collider):
        solid, at = enemies[Collider].layer != 0, enemies[Position]
        return Targets(enemies.entities[solid], at.x[solid], at.y[solid])
    return Targets(np.empty(0, np.int64), np.empty(0), np.empty(0))
