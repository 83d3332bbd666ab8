"""The title, pause and settings menus."""

from components.menus import MenuLook, Menus, PauseMenu, TitleLook
from components.settings import Settings
from ecs import Scene
from ecs.mods import Mod
from systems.menus.pause import draw_pause_menu, run_pause_menu

from . import art

SYSTEMS = {
    "pause": (run_pause_menu,),
    "draw": (draw_pause_menu,),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.settings("menus", MenuLook)
    mod.settings("title", TitleLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Menus())
    scene.world.add_resource(PauseMenu())
    if scene.world.try_resource(Settings) is None:
        scene.world.add_resource(Settings())
