"""What the processors have in common: the run's state, two queries, spawning and geometry."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import cos, sin, sqrt
from typing import Any, TypeAlias, TypeVar

import esper

from bench.plain.components import (
    Blueprint,
    Bullet,
    Chase,
    Collider,
    Contact,
    Enemy,
    Health,
    Lifetime,
    Position,
    Sprite,
    Velocity,
)
from components.enemies import Crowding, Thinking
from ecs.time.totals import EPSILON

C = TypeVar("C")
Rows: TypeAlias = list[tuple[int, tuple[Any, ...]]]

CELL = 64.0
# A cell's key is `x // CELL * COLUMN + y // CELL`, which is quicker to make and hash than a pair.
COLUMN = 1 << 20


@dataclass(slots=True)
class State:
    """The run's totals and tuning, and what one processor leaves for a later one."""

    ship: int
    steps: int
    kills: int
    xp: float
    hits: int
    crowding: Crowding
    thinking: Thinking
    awake: Rows = field(default_factory=list)
    damage: list[tuple[int, float]] = field(default_factory=list)
    killed: list[tuple[Position, float]] = field(default_factory=list)


class Rule(esper.Processor):
    """A processor that knows the run."""

    def __init__(self, state: State) -> None:
        self.state = state

    def ship(self, kind: type[C]) -> C:
        return esper.component_for_entity(self.state.ship, kind)


def enemies() -> Rows:
    kinds = Position, Velocity, Sprite, Collider, Chase, Contact, Health, Enemy
    return esper.get_components(*kinds)  # type: ignore[call-overload, no-any-return]


def bullets() -> Rows:
    kinds = Position, Velocity, Sprite, Collider, Bullet, Lifetime
    return esper.get_components(*kinds)  # type: ignore[call-overload, no-any-return]


def spawn(blueprint: Blueprint, *instead: object) -> int:
    replaced = set(map(type, instead))
    rest = [kind(*arguments) for kind, arguments in blueprint.items() if kind not in replaced]
    return esper.create_entity(*rest, *instead)


def launch(
    bullet: Blueprint, x: float, y: float, angle: float, speed: float, *instead: object
) -> None:
    velocity = Velocity(cos(angle) * speed, sin(angle) * speed)
    entity = spawn(bullet, Position(x, y), velocity, *instead)
    esper.component_for_entity(entity, Sprite).angle = angle


def count_down(left: float, dt: float) -> float:
    """At most 0 once the time has run out, and then it keeps its overshoot."""
    if left <= 0:
        return left
    left -= dt
    return left if left > EPSILON else min(left, 0.0)


def file_under(
    grid: defaultdict[float, list[C]], item: C, x: float, y: float, reach: float
) -> None:
    """List an item in every cell within `reach`, so that a search need look in only one."""
    top, bottom = int((y - reach) // CELL), int((y + reach) // CELL) + 1
    for column in range(int((x - reach) // CELL), int((x + reach) // CELL) + 1):
        for key in range(column * COLUMN + top, column * COLUMN + bottom):
            grid[key].append(item)


def first_touch(x: float, y: float, dx: float, dy: float, reach: float) -> float | None:
    """How far along (dx, dy) a point from the origin comes within `reach` of (x, y), if ever."""
    gap = x * x + y * y - reach * reach
    if gap <= 0:
        return 0.0
    miss = x * dy - y * dx
    depth = (dx * dx + dy * dy) * reach * reach - miss * miss
    if depth < 0:
        return None
    closing = x * dx + y * dy + sqrt(depth)
    return gap / closing if gap <= closing else None
