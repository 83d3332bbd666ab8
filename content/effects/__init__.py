"""Upgrades, artifacts, modules and statuses."""

from components.actions import Boost, Reinforce, Repair
from components.effects import ArtifactDef, ModuleDef, StatusDef
from components.stats import Stats
from ecs.mods import Mod
from systems.effects.upgrades import boost_stats, reinforce_ship, repair_ship

from . import art

SYSTEMS = {
    "actions": (boost_stats, reinforce_ship, repair_ship),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Stats)
    mod.action(Boost, Reinforce, Repair)
    mod.definitions("artifact", ArtifactDef)
    mod.definitions("module", ModuleDef)
    mod.definitions("status", StatusDef)
