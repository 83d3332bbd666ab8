"""Short names for entities, groups and numbers."""

from collections.abc import Iterable

from ecs.time.scales import signature_of
from ecs.world import World

_MOST_LISTED = 3


def kinds_of(world: World, entity: int) -> list[type]:
    """Its component types: the game's before the engine's, and each by name."""
    world.core.sync()
    kinds = signature_of(world.core.storage, entity)
    return sorted(kinds, key=lambda kind: (kind.__module__.startswith("ecs."), kind.__name__))


def name_of(world: World, who: int | type) -> str:
    """An entity's label is its id and its rarest component, or the two shortest of a tie."""
    if isinstance(who, type):
        return who.__name__
    kinds = kinds_of(world, who)
    own = [kind for kind in kinds if not kind.__module__.startswith("ecs.")] or kinds
    fewest = min(map(world.count, own), default=0)
    rarest = sorted((kind.__name__ for kind in own if world.count(kind) == fewest), key=len)
    return f"#{who} {'/'.join(rarest[:2])}".rstrip()


def names_of(world: World, several: Iterable[int | type]) -> str:
    several = list(several)
    listed = ", ".join(name_of(world, who) for who in several[:_MOST_LISTED])
    more = len(several) - _MOST_LISTED
    return f"{listed} and {more} more" if more > 0 else listed


def times(factor: float) -> str:
    return f"\N{MULTIPLICATION SIGN}{factor:.3g}"
