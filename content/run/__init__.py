"""The course of a run."""

from components.results import Scoring
from components.run import (
    Abandon,
    DeclineRevive,
    EndCinematic,
    Launch,
    Progress,
    Recover,
    Recovery,
    Revival,
    Revive,
)
from components.run_look import Banner, RunLook
from components.sectors import Charging, Course, LeaveSector, PlanetDef, Pressure, SectorDef
from ecs import Scene
from ecs.mods import Mod
from systems.run.cinematics import (
    draw_banner,
    draw_cinematics,
    hide_wreck,
    raise_banner,
    set_off_blasts,
)
from systems.run.death import decline_revive, end_cinematic, revive, wreck_ship
from systems.run.ending import abandon
from systems.run.field import recover
from systems.run.launch import launch
from systems.run.phases import announce_phases
from systems.run.results_screen import draw_results, run_results_menu
from systems.run.revive_screen import answer_revive, draw_revive_offer
from systems.run.screen_timers import time_screens
from systems.run.sectors import leave_sector, run_sector
from systems.run.tally import count_progress, keep_tally

SYSTEMS = {
    "aftermath": (wreck_ship,),
    "course": (run_sector, count_progress, keep_tally),
    "menus": (answer_revive, run_results_menu),
    "waiting": (time_screens,),
    "look": (hide_wreck, set_off_blasts, raise_banner),
    "draw": (draw_banner, draw_cinematics, draw_revive_offer, draw_results),
}


def setup(mod: Mod) -> None:
    mod.component(Charging)
    mod.definitions("planet", PlanetDef)
    mod.definitions("sector", SectorDef)
    mod.settings("launch", Launch)
    mod.settings("course", Course)
    mod.settings("pressure", Pressure)
    mod.settings("progress", Progress)
    mod.settings("revival", Revival)
    mod.settings("recovery", Recovery)
    mod.settings("scoring", Scoring)
    mod.settings("run_look", RunLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Banner())
    scene.on_command(LeaveSector, leave_sector)
    scene.on_command(EndCinematic, end_cinematic)
    scene.on_command(Revive, revive)
    scene.on_command(DeclineRevive, decline_revive)
    scene.on_command(Abandon, abandon)
    scene.on_command(Recover, recover)
    announce_phases(scene)
    launch(scene)
