"""Stillfire's behaviour, by subject. Systems keep no state and no tuning numbers.

Mods may rely on the names here, which docs/modding/game-api.md describes. The modules may change.
"""

from systems.bosses.attacks import attacks_due
from systems.combat.causes import caused_by, causes_of
from systems.effects.casts import casts
from systems.effects.modifiers import stat_value
from systems.enemies.shots import fire_bullets
from systems.geometry import ship_position, toward
from systems.pickups.collecting import give
from systems.weapons.shots import launched_with
from systems.weapons.targets import targets

__all__ = [
    "attacks_due",
    "casts",
    "caused_by",
    "causes_of",
    "fire_bullets",
    "give",
    "launched_with",
    "ship_position",
    "stat_value",
    "targets",
    "toward",
]
