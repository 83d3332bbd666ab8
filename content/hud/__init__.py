"""The readouts over the fight."""

from components.hud import HudLook, HudPanels, Popup, Vitals
from ecs import Scene
from ecs.mods import Mod
from systems.hud.gear import draw_artifacts, draw_weapons
from systems.hud.heat import draw_heat
from systems.hud.hint import draw_hint
from systems.hud.status import draw_kills, draw_progress, draw_revives, draw_sector
from systems.hud.streak import draw_milestone, draw_streak, pop_up_milestones
from systems.hud.thinning import thin_panels
from systems.hud.vitals import draw_hull_warning, draw_vitals, track_vitals

SYSTEMS = {
    "look": (track_vitals, pop_up_milestones, thin_panels),
    "draw": (
        draw_vitals,
        draw_heat,
        draw_hull_warning,
        draw_progress,
        draw_sector,
        draw_kills,
        draw_revives,
        draw_weapons,
        draw_artifacts,
        draw_hint,
        draw_streak,
        draw_milestone,
    ),
}


def setup(mod: Mod) -> None:
    mod.settings("hud", HudLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Vitals())
    scene.world.add_resource(Popup())
    scene.world.add_resource(HudPanels())
