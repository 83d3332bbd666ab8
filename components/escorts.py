"""Companions that fly with the ship."""

from typing import Annotated

from msgspec import Meta

from components.actions import Aimed, Potency
from components.card_text import format_number
from components.weapons import WeaponDef
from ecs import Component, NonNegative, Prefab, stored_as
from ecs.i18n import tr


@stored_as("components.escorts.Escort")
class Escort(Component):
    """Circles the ship at `distance`, `turn_rate` radians a second. Several spread out."""

    distance: NonNegative
    turn_rate: float


@stored_as("components.escorts.Deploy")
class Deploy(Aimed, frozen=True):
    """Gives the ship an escort with this `body`, which fires `weapon` at `level`, rounded.

    A ship that has the `most` escorts gets no more.
    """

    body: Prefab
    weapon: WeaponDef
    level: Potency = 1.0
    most: Annotated[int, Meta(ge=1, le=100)] = 8

    @property
    def weapon_level(self) -> int:
        return min(max(round(self.level), 1), len(self.weapon.levels))

    def describe(self) -> str:
        shot = self.weapon.levels[self.weapon_level - 1]
        return tr(
            "Droid: {damage} damage every {seconds}s",
            damage=format_number(shot.damage),
            seconds=format_number(shot.period),
        )
