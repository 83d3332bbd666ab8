"""What cards, artifacts and the wheel can do to the ship. Each action is sent as an event."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Generic, Literal, TypeAlias, TypeVar, get_type_hints

from msgspec import Meta, structs

from components.card_text import format_number, lasting, percent, round_for_card
from components.ranges import Amount, Share
from components.stats import StatDef
from ecs import NO_ENTITY, Entity, Floats, Ids, stored_as
from ecs.i18n import N_, tr
from ecs.mods import Action

A = TypeVar("A", bound=Action)

_POTENT = "potent"
Potency: TypeAlias = Annotated[float, Meta(ge=0, le=1e6), _POTENT]
"""A field of an action that a rarer card or a higher tier multiplies."""
SignedPotency: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6), _POTENT]


def scaled(action: A, factor: float, *, rounded: bool = False) -> A:
    """The action with each of its `Potency` fields multiplied, and `rounded` as on a card."""
    values = {name: getattr(action, name) * factor for name in _potent_fields(type(action))}
    if rounded:
        values = {name: _as_read(value) for name, value in values.items()}
    return structs.replace(action, **values)


def _as_read(value: float) -> float:
    """Only from 10 up, since a smaller one may be a share, whose percentage has more digits."""
    return round_for_card(value) if abs(value) >= 10 else value


@cache
def _potent_fields(kind: type) -> list[str]:
    hints = get_type_hints(kind, include_extras=True)
    return [name for name, hint in hints.items() if _POTENT in getattr(hint, "__metadata__", ())]


@stored_as("components.actions.Aimed")
class Aimed(Action, frozen=True):
    """The base of actions that an effect sends inside a `Cast`. Sent bare, one aims at the ship."""


@stored_as("components.actions.Cast")
@dataclass(frozen=True, slots=True)
class Cast(Generic[A]):
    """An event: do `action` to each `target`, at its `x, y` and at `power` times the force.

    A target may be gone, as a kill's is. A passive effect names a `holder`: what the action
    spawns as a child of that lasts as long as the effect does. `cause` names the artifact,
    module or status that has the effect.
    """

    action: A
    target: Ids
    x: Floats
    y: Floats
    power: Floats
    holder: Entity = NO_ENTITY
    cause: str = ""


@stored_as("components.actions.Boost")
class Boost(Aimed, frozen=True):
    """Adds `amount` to one of the `Stats` or a `StatDef`, for `duration` or else for good."""

    stat: Literal["damage", "fire_rate", "speed", "magnet", "xp", "area"] | StatDef
    amount: SignedPotency
    duration: Amount = 0.0

    def describe(self) -> str:
        change = ("-" if self.amount < 0 else "+") + percent(abs(self.amount))
        if isinstance(self.stat, StatDef):
            named = tr("{change} {stat}", change=change, stat=tr(self.stat.title))
            return lasting(named, self.duration)
        line = {
            "damage": N_("{change} damage"),
            "fire_rate": N_("{change} fire rate"),
            "speed": N_("{change} speed"),
            "magnet": N_("{change} magnet"),
            "xp": N_("{change} XP"),
            "area": N_("{change} area"),
        }[self.stat]
        return lasting(tr(line, change=change), self.duration)


@stored_as("components.actions.Reinforce")
class Reinforce(Aimed, frozen=True):
    """Raises the ship's maximum hull and shield, and its armour."""

    hull: Potency = 0.0
    shield: Potency = 0.0
    armour: Potency = 0.0

    def describe(self) -> str:
        gains = {
            N_("+{amount} max hull"): self.hull,
            N_("+{amount} max shield"): self.shield,
            N_("+{amount} armour"): self.armour,
        }
        return ", ".join(
            tr(line, amount=format_number(amount)) for line, amount in gains.items() if amount
        )


@stored_as("components.actions.Repair")
class Repair(Action, frozen=True):
    """Mends the ship's hull."""

    hull: Potency

    def describe(self) -> str:
        return tr("Repair {hull} hull", hull=format_number(self.hull))


@stored_as("components.actions.Recharge")
class Recharge(Action, frozen=True):
    """Gives charge to the ship's shield, even a broken one."""

    shield: Potency

    def describe(self) -> str:
        return tr("Recharge {shield} shield", shield=format_number(self.shield))


@stored_as("components.actions.Harm")
class Harm(Action, frozen=True):
    """Takes a share of what is left of the ship's shield or hull, but never the last of the hull.

    The hull is behind the shield, so harm to it takes the whole shield too.
    """

    hull: Share = 0.0
    shield: Share = 0.0

    def describe(self) -> str:
        if self.hull:
            return tr("Lose shield, {hull} hull", hull=percent(self.hull))
        return tr("Lose {shield} shield", shield=percent(self.shield))


@stored_as("components.actions.Protect")
class Protect(Action, frozen=True):
    """Makes the ship invulnerable for `duration` seconds, unless it already is for longer."""

    duration: Potency

    def describe(self) -> str:
        return tr("Invulnerable for {seconds}s", seconds=format_number(self.duration))
