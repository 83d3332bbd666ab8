"""Companions that fly with the ship."""

from components.actions import Aimed, Potency, tidy
from components.weapons import WeaponDef
from ecs import Component, NonNegative, Prefab


class Escort(Component):
    """Circles the ship at `distance`, `turn_rate` radians a second. Several spread out."""

    distance: NonNegative
    turn_rate: float


class Deploy(Aimed, frozen=True):
    """Gives the ship an escort with this `body`, which fires `weapon` at `level`, rounded."""

    body: Prefab
    weapon: WeaponDef
    level: Potency = 1.0

    @property
    def weapon_level(self) -> int:
        return min(max(round(self.level), 1), len(self.weapon.levels))

    def describe(self) -> str:
        shot = self.weapon.levels[self.weapon_level - 1]
        return f"Droid: {tidy(shot.damage)} damage every {tidy(shot.period)}s"
