"""The ship's weapons."""

from components.combat import Homing
from components.ship import SlotKeys
from components.shots import Explodes, Fuse, HuntsWeakest, Keen, Lobbed, Orbit, ShipShot, Splits
from components.weapon_look import Gunfire, Jet, Ray, Trail, WeaponLook
from components.weapons import Arsenal, SetWeaponMode, Weapon, WeaponDef
from ecs import Scene
from ecs.mods import Mod
from systems.weapons.firing import fire_weapons
from systems.weapons.fuses import (
    burn_fuses,
    cut_fuses,
    discard_detonated,
    explode_shots,
    size_payloads,
    split_shots,
    trip_fuses,
)
from systems.weapons.homing import arm_homing, hunt_nearest, hunt_weakest, steer_homing
from systems.weapons.look import (
    age_gunfire,
    draw_gunfire,
    draw_landing_rings,
    leave_trails,
    show_strikes,
    swell_shells,
)
from systems.weapons.orbits import centre_orbits, enter_orbits, follow_orbits
from systems.weapons.shots import aim_strikes
from systems.weapons.slots import equip_weapons, set_weapon_mode, toggle_weapon_modes

from . import art, icons

SYSTEMS = {
    "actions": (equip_weapons,),
    "weapons": (
        fire_weapons,
        cut_fuses,
        size_payloads,
        enter_orbits,
        centre_orbits,
        follow_orbits,
        arm_homing,
        hunt_nearest,
        hunt_weakest,
        steer_homing,
    ),
    # Shards may be strikes too, and a strike lands in the step that makes it.
    "motion": (trip_fuses, burn_fuses, explode_shots, split_shots, aim_strikes),
    "hits": (discard_detonated,),
    "menus": (toggle_weapon_modes,),
    "look": (age_gunfire, leave_trails, show_strikes, swell_shells),
    "draw": (draw_landing_rings, draw_gunfire),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images(), *icons.images())
    mod.component(Weapon, Homing, HuntsWeakest, Keen, Orbit, Fuse, Lobbed, Explodes, Splits)
    mod.component(ShipShot, Trail, Ray, Jet)
    mod.prefabs("shot")
    mod.definitions("weapon", WeaponDef)
    mod.settings("arsenal", Arsenal)
    mod.settings("weapon_look", WeaponLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Gunfire())
    scene.world.add_resource(SlotKeys())
    scene.on_command(SetWeaponMode, set_weapon_mode)
