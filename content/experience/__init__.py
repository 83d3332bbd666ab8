"""Orbs, streaks and levels."""

from components.experience import Experience, GainXp, Levels, Magnet, Orbs, Streak, Streaks, XpOrb
from ecs import Scene
from ecs.mods import Mod
from systems.experience.levels import gain_levels
from systems.experience.orbs import bank_orbs, collect_orbs, drop_orbs, merge_orbs
from systems.experience.streaks import count_streak

from . import art

SYSTEMS = {
    "aftermath": (count_streak,),
    "collect": (drop_orbs, merge_orbs, bank_orbs, collect_orbs, gain_levels),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(XpOrb)
    mod.action(GainXp, Magnet)
    mod.prefabs("pickup")
    mod.settings("streaks", Streaks)
    mod.settings("orbs", Orbs)
    mod.settings("levels", Levels)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Experience())
    scene.world.add_resource(Streak())
