"""Chests, boxes and stars."""

from components.pickup_look import PickupLook
from components.pickups import Arrivals, DropDef, FlybyDef, GiftDef, Gives, Pickup
from ecs import Scene
from ecs.mods import Mod
from systems.pickups.collecting import collect_pickups
from systems.pickups.look import draw_fly_ins, draw_pickups, fly_in
from systems.pickups.spawning import drop_pickups, launch_flybys, reset_arrivals

from . import art

SYSTEMS = {
    "spawn": (reset_arrivals, launch_flybys),
    "aftermath": (drop_pickups,),
    # Ahead of "collect", so that the XP in a pickup is counted in the same step.
    "triggers": (collect_pickups,),
    "look": (fly_in,),
    "draw": (draw_pickups, draw_fly_ins),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Pickup, Gives)
    mod.definitions("gift", GiftDef)
    mod.definitions("drop", DropDef)
    mod.definitions("flyby", FlybyDef)
    mod.settings("pickup_look", PickupLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Arrivals())
