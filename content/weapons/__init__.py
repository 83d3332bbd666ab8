"""The ship's weapons."""

from components.combat import Homing
from components.weapons import Arsenal, SetWeaponMode, WeaponDef
from ecs import Scene
from ecs.mods import Mod
from systems.weapons.firing import fire_weapons, steer_homing
from systems.weapons.slots import equip_weapons, set_weapon_mode, toggle_weapon_modes

from . import art

SYSTEMS = {
    "actions": (equip_weapons,),
    "weapons": (fire_weapons, steer_homing),
    "menus": (toggle_weapon_modes,),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Homing)
    mod.definitions("weapon", WeaponDef)
    mod.settings("arsenal", Arsenal)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.on_command(SetWeaponMode, set_weapon_mode)
