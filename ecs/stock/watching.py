"""How a stock plugin sets up the entities that gain its component."""

import weakref
from collections.abc import Callable
from functools import partial

from ecs._util.arrays import Ids
from ecs.world import World


def prepare_each(world: World, kind: type, prepare: Callable[[World, Ids], None]) -> None:
    """Those that have it now, and any that gain it later."""
    # The world holds its hooks. With no cycle, it is freed without a collection.
    world.on_add(kind, partial(prepare, weakref.proxy(world)))
    if world.count(kind):
        prepare(world, world.gather(kind).entities)
