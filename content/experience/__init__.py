"""Orbs, streaks and levels."""

from components.experience import Experience, GainXp, Levels, Orbs, Streak, Streaks, XpOrb
from ecs import Scene
from ecs.mods import Mod
from systems.experience.levels import gain_levels
from systems.experience.orbs import collect_orbs, drop_orbs, merge_orbs
from systems.experience.streaks import count_streak

from . import art

SYSTEMS = {
    "aftermath": (count_streak,),
    "collect": (drop_orbs, merge_orbs, collect_orbs, gain_levels),
}


def setup(mod: Mod) -> None:
    mod.image(art.xp().image("xp"))
    mod.component(XpOrb)
    mod.action(GainXp)
    mod.prefabs("pickup")
    mod.settings("streaks", Streaks)
    mod.settings("orbs", Orbs)
    mod.settings("levels", Levels)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Experience())
    scene.world.add_resource(Streak())
