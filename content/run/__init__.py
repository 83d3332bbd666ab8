"""The course of a run."""

from components.run import Launch, Run
from components.run_look import ResultsMenu, Wreck, WreckLook
from components.sectors import Difficulty, PlanetDef, Sector, SectorDef
from ecs import Scene
from ecs.mods import Mod
from systems.run.life import end_run, launch
from systems.run.results_screen import draw_results, run_results_menu
from systems.run.wreck import break_up_wreck

SYSTEMS = {
    "aftermath": (end_run,),
    "menus": (run_results_menu,),
    "look": (break_up_wreck,),
    "draw": (draw_results,),
}


def setup(mod: Mod) -> None:
    mod.definitions("planet", PlanetDef)
    mod.definitions("sector", SectorDef)
    mod.settings("launch", Launch)
    mod.settings("wreck", WreckLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Run())
    scene.world.add_resource(Sector())
    scene.world.add_resource(Difficulty())
    scene.world.add_resource(Wreck())
    scene.world.add_resource(ResultsMenu())
    launch(scene)
