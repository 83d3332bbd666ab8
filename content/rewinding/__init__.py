"""The artifact that turns time back."""

from components.rewinding import LifelineUsed, Rewinding, RewindLook, TurnBack
from ecs import Scene
from ecs.mods import Mod
from systems.rewinding.lifeline import cheat_death, hold_lifelines, record_past
from systems.rewinding.look import draw_dial, draw_way_back

from . import art

SYSTEMS = {
    "actions": (hold_lifelines,),
    "aftermath": (cheat_death,),
    "finish": (record_past,),
    "draw": (draw_dial, draw_way_back),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.action(TurnBack)
    mod.settings("rewinding", Rewinding)
    mod.settings("rewind_look", RewindLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(LifelineUsed())
