"""The ship's weapons."""

from components.combat import Homing
from components.weapons import Arsenal, WeaponDef
from ecs.mods import Mod
from systems.weapons.firing import fire_weapons, steer_homing
from systems.weapons.slots import equip_weapons

from . import art

SYSTEMS = {
    "actions": (equip_weapons,),
    "weapons": (fire_weapons, steer_homing),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Homing)
    mod.definitions("weapon", WeaponDef)
    mod.settings("arsenal", Arsenal)
