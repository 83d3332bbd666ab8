"""What cards, artifacts and the wheel can do. Each action is sent as an event."""

from typing import Annotated, Literal, TypeAlias, TypeVar, get_type_hints

from msgspec import Meta, structs

from components.ranges import Amount
from ecs.mods import Action

A = TypeVar("A", bound=Action)

_POTENT = "potent"
Potency: TypeAlias = Annotated[float, Meta(ge=0), _POTENT]
"""A field of an action that a rarer card or a higher tier multiplies."""
SignedPotency: TypeAlias = Annotated[float, _POTENT]


def scaled(action: A, factor: float) -> A:
    """The action with each of its `Potency` fields multiplied."""
    hints = get_type_hints(type(action), include_extras=True)
    potent = (name for name, hint in hints.items() if _POTENT in getattr(hint, "__metadata__", ()))
    return structs.replace(action, **{name: getattr(action, name) * factor for name in potent})


class Boost(Action, frozen=True):
    """Adds `amount` to one of the ship's `Stats`, for `duration` seconds or else for good."""

    stat: Literal["damage", "fire_rate", "speed", "magnet", "xp", "area"]
    amount: SignedPotency
    duration: Amount = 0.0

    def describe(self) -> str:
        return f"{self.amount:+.0%} {self.stat.replace('_', ' ')}"


class Reinforce(Action, frozen=True):
    """Raises the ship's maximum hull and shield, and its armour."""

    hull: Potency = 0.0
    shield: Potency = 0.0
    armour: Potency = 0.0

    def describe(self) -> str:
        gains = {"max hull": self.hull, "max shield": self.shield, "armour": self.armour}
        return ", ".join(f"+{amount:g} {name}" for name, amount in gains.items() if amount)


class Repair(Action, frozen=True):
    """Mends the ship's hull."""

    hull: Potency

    def describe(self) -> str:
        return f"Repair {self.hull:g} hull"
