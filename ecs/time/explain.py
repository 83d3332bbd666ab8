"""Why an entity's dt is what it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ecs._util.stored_names import stored_as
from ecs.time.effect import TimeEffect
from ecs.time.scales import signature_of
from ecs.time.stacking import Winner, groups_of
from ecs.world import World

Status = Literal["applies", "masked", "excluded"]


@stored_as("ecs.time.explain.Factor")
@dataclass(frozen=True, slots=True)
class Factor:
    """One line of `time.explain`. `time_left` is None for what has no duration.

    `group` is the component for which it applies to the entity, or excludes it.
    """

    label: str
    factor: float
    time_left: float | None = None
    status: Status = "applies"
    group: type | None = None


def effect_factors(
    world: World, effects: list[TimeEffect], winning: list[Winner], entity: int | None
) -> Iterator[Factor]:
    """The effects that reach an entity, or the scene."""
    limited, names = dict(winning), _names_of(world, entity)
    for effect in effects:
        if effect.target is None or effect.target in names:
            status: Status = "applies" if names.isdisjoint(effect.exclude) else "excluded"
            yield Factor(
                str(effect.label),
                limited.get(effect, effect.factor),
                effect.duration,
                status if effect in limited else "masked",
                next(filter(names.__contains__, groups_of(effect)), None),
            )


def _names_of(world: World, entity: int | None) -> set[int | type]:
    """All that an effect can pick an entity out by: it, its ancestors, and their components."""
    names: set[int | type] = set()
    while entity is not None:
        names.update([entity], signature_of(world.core.storage, entity))
        entity = world.parent(entity)
    return names
