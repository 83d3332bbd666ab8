"""The wheel of fortune."""

from components.wheel import LeaveWheel, QueueWheel, SliceDef, SpinWheel, WheelQueue, WheelRules
from components.wheel_look import WheelLook, WheelMenu
from ecs import Scene
from ecs.mods import Mod
from systems.wheel.input import answer_wheel
from systems.wheel.rules import leave_wheel, open_wheel, spin_wheel
from systems.wheel.screen import draw_wheel
from systems.wheel.spin import gamble, turn_wheel

from . import art

SYSTEMS = {
    "rewards": (open_wheel,),
    "menus": (answer_wheel,),
    "waiting": (turn_wheel, gamble),
    "draw": (draw_wheel,),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.action(QueueWheel)
    mod.definitions("slice", SliceDef)
    mod.settings("wheel", WheelRules)
    mod.settings("wheel_look", WheelLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(WheelQueue())
    scene.world.add_resource(WheelMenu())
    scene.on_command(SpinWheel, spin_wheel)
    scene.on_command(LeaveWheel, leave_wheel)
