"""Why an entity's dt is what it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ecs.time.effect import TimeEffect
from ecs.time.scales import Winner

Status = Literal["applies", "masked", "excluded"]


@dataclass(frozen=True, slots=True)
class Factor:
    """One line of `time.explain`. `time_left` is None for what has no duration."""

    label: str
    factor: float
    time_left: float | None = None
    status: Status = "applies"


def effect_factors(
    effects: list[TimeEffect], winning: list[Winner], ancestry: set[int]
) -> Iterator[Factor]:
    """The effects that reach an entity, given it and its ancestors."""
    limited = dict(winning)
    for effect in effects:
        if effect.target is None or effect.target in ancestry:
            status: Status = "applies" if ancestry.isdisjoint(effect.exclude) else "excluded"
            factor = limited.get(effect, effect.factor)
            yield Factor(
                str(effect.label),
                factor,
                effect.duration,
                status if effect in limited else "masked",
            )
