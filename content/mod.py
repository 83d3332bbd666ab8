"""Stillfire as a mod: its subjects, and the order in which their systems run."""

from ecs.mods import Mod

from . import (
    bosses,
    combat,
    effects,
    enemies,
    experience,
    happenings,
    hud,
    look,
    menus,
    pickups,
    rewards,
    rewinding,
    run,
    ship,
    sound,
    terrain,
    tutorial,
    weapons,
    wheel,
)

# Systems run by stage, and within a stage by subject.
STAGES = (
    "prepare",
    "actions",  # what cards and artifacts asked for
    "stats",
    "spawn",
    "pilot",
    "behaviour",
    "weapons",
    "motion",
    "hits",
    "recovery",
    "damage",
    "aftermath",  # deaths
    "triggers",
    "collect",
    "rewards",
    "course",  # the end of a sector
    "finish",
    # The rest run once a frame.
    "pause",
    "menus",
    "waiting",  # countdowns and the autopilot, which answer screens with commands
    "look",
    "sound",
    "camera",
    "draw",
    "sprites",
)
SUBJECTS = (
    look,
    combat,
    ship,
    weapons,
    enemies,
    bosses,
    terrain,
    effects,
    experience,
    pickups,
    happenings,
    wheel,
    rewards,
    rewinding,
    run,
    hud,
    tutorial,
    menus,
    sound,
)


def setup(mod: Mod) -> None:
    for subject in SUBJECTS:
        subject.setup(mod)
    for stage in STAGES:
        for subject in SUBJECTS:
            mod.system(*subject.SYSTEMS.get(stage, ()), stage=stage)
