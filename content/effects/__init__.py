"""Upgrades, artifacts, modules and statuses."""

from components.actions import Boost, Harm, Protect, Recharge, Reinforce, Repair
from components.aimed_actions import Beam, Explode, Inflict, Push, Slow, Wound
from components.effect_look import StatusLook
from components.effect_rules import LastLevelTriggered, TriggerDef
from components.effects import ArtifactDef, ModuleDef, Resistant, StatusDef
from components.escorts import Deploy, Escort
from components.stats import StatDef, StatLimits, Stats
from components.time_bending import StopTime, TimeStopLook, Warp, WarpLook
from ecs import Scene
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
from systems.effects.equipment import fit_ship
from systems.effects.escorts import deploy_escorts, fly_escorts
from systems.effects.look import draw_statuses
from systems.effects.modifiers import boost_stats, derive_stats, reinforce_ship, watch_modifiers
from systems.effects.slowing import derive_time_scales, slow_targets
from systems.effects.statuses import afflict, age_statuses
from systems.effects.time_bending import stop_time, warp_time
from systems.effects.time_look import draw_time_stops, draw_warps
from systems.effects.triggers import trigger_by_enemies, trigger_by_ship
from systems.effects.vitals import grant_protection, harm_ship, repair_ship

from . import art, artifact_art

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
        deploy_escorts,
        warp_time,
        stop_time,
    ),
    "stats": (derive_stats, derive_time_scales, repair_ship, harm_ship, grant_protection),
    "motion": (fly_escorts,),
    "triggers": (trigger_by_ship, trigger_by_enemies, fire_effects),
    "draw": (draw_statuses, draw_warps, draw_time_stops),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images(), *artifact_art.images())
    mod.component(Stats, Resistant, Escort)
    mod.prefabs("escort", requires=(Escort,))
    mod.action(Boost, Reinforce, Repair, Recharge, Harm, Protect)
    mod.action(Wound, Push, Slow, Inflict, Explode, Beam, Deploy)
    mod.action(Warp, StopTime)
    mod.definitions("trigger", TriggerDef)
    mod.definitions("artifact", ArtifactDef)
    mod.definitions("module", ModuleDef)
    mod.definitions("status", StatusDef)
    mod.definitions("stat", StatDef)
    mod.settings("stat_limits", StatLimits)
    mod.settings("status_look", StatusLook)
    mod.settings("warp_look", WarpLook)
    mod.settings("time_stop_look", TimeStopLook)
    mod.on_scene(start)


def start(scene: Scene) -> None:
    scene.world.add_resource(LastLevelTriggered())
    watch_modifiers(scene)
