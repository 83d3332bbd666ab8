"""Bosses and their arenas."""

from components.boss_attacks import Attack, Brood, Hazard, Slam, Sow, Spiral, Volley
from components.boss_look import ArenaLook, BossBar, BossBarLook, BossLook, BossShow
from components.bosses import Arena, Boss, BossPart, BossRules, FightDef, Stalk
from components.combat import Health
from components.enemies import Enemy
from ecs import Collider, Position, Scene, Velocity
from ecs.mods import Mod
from systems.bosses.arena_look import draw_arenas, draw_hazards
from systems.bosses.attacks import (
    fire_spirals,
    fire_volleys,
    forecast_slams,
    summon_broods,
    time_attacks,
)
from systems.bosses.bar import draw_boss_bar, track_boss_bar
from systems.bosses.body import draw_boss, draw_boss_waves, draw_husk
from systems.bosses.fight import end_fights, start_fights
from systems.bosses.fury import grow_furious
from systems.bosses.hazards import age_hazards, sow_hazards
from systems.bosses.movement import seal_arenas, stalk_ship
from systems.bosses.notices import draw_boss_marker, draw_name_card
from systems.bosses.part_look import draw_cover, draw_part_hulls
from systems.bosses.parts import break_parts, carry_parts, turn_parts
from systems.bosses.phases import change_phases
from systems.bosses.show import explode_minions, stage_boss

from . import art

SYSTEMS = {
    "actions": (summon_broods,),
    "spawn": (start_fights,),
    "behaviour": (grow_furious, turn_parts, time_attacks, stalk_ship, age_hazards),
    "weapons": (fire_volleys, fire_spirals, forecast_slams, sow_hazards),
    "damage": (break_parts,),
    "aftermath": (change_phases, end_fights),
    "finish": (seal_arenas, carry_parts),
    "look": (stage_boss, explode_minions, track_boss_bar),
    "draw": (
        draw_arenas,
        draw_hazards,
        draw_boss,
        draw_cover,
        draw_part_hulls,
        draw_husk,
        draw_boss_waves,
        draw_boss_marker,
        draw_boss_bar,
        draw_name_card,
    ),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Boss, BossPart, Stalk, Arena, Hazard)
    mod.component(Attack, Volley, Spiral, Slam, Brood, Sow)
    mod.prefabs("boss", requires=(Position, Velocity, Collider, Enemy, Health, Boss))
    mod.prefabs("part", requires=(Position, Velocity, Collider, Enemy, Health, BossPart))
    mod.prefabs("attack", requires=(Attack,))
    mod.prefabs("hazard", requires=(Hazard,))
    mod.definitions("fight", FightDef)
    mod.settings("boss_rules", BossRules)
    mod.settings("boss_look", BossLook)
    mod.settings("arena_look", ArenaLook)
    mod.settings("boss_bar", BossBarLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    rules = scene.world.resource(BossRules)
    scene.time.limit_channel(rules.channel, rules.slowest, rules.fastest)
    for state in (BossShow, BossBar):
        scene.world.add_resource(state())
