"""Upgrades, artifacts, modules and statuses."""

from components.actions import Boost, Harm, Protect, Recharge, Reinforce, Repair
from components.aimed_actions import Beam, Explode, Inflict, Push, Slow, Wound
from components.effect_rules import TriggerDef
from components.effects import ArtifactDef, ModuleDef, Resistant, StatusDef
from components.stats import StatLimits, Stats
from ecs.mods import Mod
from systems.effects.attacks import (
    fire_beams,
    inflict_statuses,
    push_targets,
    set_off_explosions,
    wound_targets,
)
from systems.effects.casts import end_timed_actions
from systems.effects.engine import fire_effects, hold_passives
from systems.effects.fittings import fit_ship
from systems.effects.modifiers import boost_stats, derive_stats, reinforce_ship, watch_modifiers
from systems.effects.slowing import derive_time_scales, slow_targets
from systems.effects.statuses import afflict, age_statuses
from systems.effects.vitals import harm_ship, mend_ship, protect_ship

from . import art

SYSTEMS = {
    "actions": (
        # What has effects, and then what they do.
        fit_ship,
        age_statuses,
        inflict_statuses,
        afflict,
        hold_passives,
        end_timed_actions,
        boost_stats,
        reinforce_ship,
        slow_targets,
        wound_targets,
        push_targets,
        set_off_explosions,
        fire_beams,
    ),
    "stats": (derive_stats, derive_time_scales, mend_ship, harm_ship, protect_ship),
    "triggers": (fire_effects,),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Stats, Resistant)
    mod.action(Boost, Reinforce, Repair, Recharge, Harm, Protect)
    mod.action(Wound, Push, Slow, Inflict, Explode, Beam)
    mod.definitions("trigger", TriggerDef)
    mod.definitions("artifact", ArtifactDef)
    mod.definitions("module", ModuleDef)
    mod.definitions("status", StatusDef)
    mod.settings("stat_limits", StatLimits)
    mod.on_scene(watch_modifiers)
