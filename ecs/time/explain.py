"""Lists the factors behind an entity's dt, for `time.explain`."""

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
    """One line of `time.explain`. `time_left` is None if the factor has no duration.

    `group` is the component type through which the effect reaches or excludes the entity.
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
    limited, selectors = dict(winning), _selectors_of(world, entity)
    for effect in effects:
        if effect.target is None or effect.target in selectors:
            status: Status = "applies" if selectors.isdisjoint(effect.exclude) else "excluded"
            yield Factor(
                str(effect.label),
                limited.get(effect, effect.factor),
                effect.duration,
                status if effect in limited else "masked",
                next(filter(selectors.__contains__, groups_of(effect)), None),
            )


def _selectors_of(world: World, entity: int | None) -> set[int | type]:
    """Everything by which an effect can select an entity: it, its ancestors, and their types."""
    selectors: set[int | type] = set()
    while entity is not None:
        selectors.update([entity], signature_of(world.core.storage, entity))
        entity = world.parent(entity)
    return selectors
