"""The enemies, and where they come from."""

from components.affixes import (
    Elite,
    GravityWell,
    Phasing,
    Reflective,
    Scorching,
    Summoner,
    Volatile,
)
from components.combat import Health
from components.enemies import (
    Anchored,
    Brute,
    Charger,
    Chase,
    Crowding,
    Enemy,
    EnemyRarity,
    FacesForward,
    ForceField,
    Mortar,
    Racer,
    Regenerating,
    Shooter,
    Sniper,
    Spawns,
    Thinking,
)
from components.enemy_look import EliteLook, TelegraphLook
from components.enemy_shots import EnemyShot
from components.spawning import Director, Pacing, Spawner, SpawnerState
from ecs import Collider, Position, Scene, Velocity
from ecs.mods import Mod
from systems.enemies.affixes import (
    call_minions,
    drag_ship,
    light_fuses,
    phase_in_and_out,
    reflect_hits,
    scorch,
)
from systems.enemies.brute import pound
from systems.enemies.charger import charge, slam
from systems.enemies.crowd import push_apart
from systems.enemies.death import destroy_enemies
from systems.enemies.director import direct_spawner
from systems.enemies.elite_look import (
    draw_affix_zones,
    draw_elites,
    draw_rarity_outlines,
    fade_phased,
)
from systems.enemies.force_field import raise_fields
from systems.enemies.mortar import lob_shells
from systems.enemies.movement import chase_ship, face_forward, notice_ship
from systems.enemies.racer import race
from systems.enemies.shooter import shoot
from systems.enemies.shots import ramp_shots
from systems.enemies.sniper import snipe
from systems.enemies.spawner import recall_stragglers, spawn_enemies, summon_enemies
from systems.enemies.telegraphs import (
    draw_muzzle_glows,
    draw_reaches,
    draw_shells,
    draw_sights,
    draw_telegraphs,
)

from . import art, halos

SYSTEMS = {
    "spawn": (direct_spawner, spawn_enemies, summon_enemies, recall_stragglers),
    "behaviour": (
        notice_ship,
        chase_ship,
        charge,
        shoot,
        lob_shells,
        snipe,
        race,
        pound,
        raise_fields,
        call_minions,
        reflect_hits,
        phase_in_and_out,
    ),
    "weapons": (ramp_shots,),
    "motion": (push_apart, drag_ship, face_forward),
    "hits": (slam, scorch),
    "aftermath": (light_fuses, destroy_enemies),
    "look": (fade_phased,),
    "draw": (
        draw_affix_zones,
        draw_reaches,
        draw_telegraphs,
        draw_sights,
        draw_rarity_outlines,
        draw_elites,
        draw_muzzle_glows,
        draw_shells,
    ),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images(), *halos.images())
    mod.component(Enemy, Spawns, Anchored, FacesForward, EnemyShot)
    mod.component(Chase, Charger, Shooter, Mortar, Sniper, Racer, Brute, ForceField)
    mod.component(Elite, Regenerating, Scorching, Volatile, Summoner)
    mod.component(Reflective, Phasing, GravityWell)
    mod.prefabs("enemy", requires=(Position, Velocity, Collider, Enemy, Health))
    mod.prefabs("affix", requires=(Elite, Spawns))
    mod.definitions("enemy_rarity", EnemyRarity)
    mod.settings("spawner", Spawner)
    mod.settings("director", Director)
    mod.settings("crowding", Crowding)
    mod.settings("thinking", Thinking)
    mod.settings("telegraph", TelegraphLook)
    mod.settings("elite_look", EliteLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(SpawnerState())
    scene.world.add_resource(Pacing())
