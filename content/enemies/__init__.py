"""The enemies, and where they come from."""

from components.combat import Health
from components.enemies import (
    Anchored,
    Charger,
    Chase,
    Crowding,
    Elite,
    Enemy,
    FacesForward,
    Regenerating,
    Shooter,
    Spawner,
    SpawnerState,
    Spawns,
)
from components.enemy_look import TelegraphLook
from components.enemy_shots import EnemyShot
from ecs import Collider, Position, Scene, Velocity
from ecs.mods import Mod
from systems.enemies.charger import charge, slam
from systems.enemies.death import destroy_enemies
from systems.enemies.look import draw_elite_outlines, draw_telegraphs
from systems.enemies.movement import chase_ship, face_forward, push_apart
from systems.enemies.shooter import shoot
from systems.enemies.shots import ramp_shots
from systems.enemies.spawner import recall_stragglers, spawn_enemies

from . import art

SYSTEMS = {
    "spawn": (spawn_enemies, recall_stragglers),
    "behaviour": (chase_ship, charge, shoot),
    "weapons": (ramp_shots,),
    "motion": (push_apart, face_forward),
    "hits": (slam,),
    "aftermath": (destroy_enemies,),
    "draw": (draw_telegraphs, draw_elite_outlines),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Enemy, Spawns, Elite, Regenerating, Anchored)
    mod.component(Chase, Charger, Shooter, FacesForward, EnemyShot)
    mod.prefabs("enemy", requires=(Position, Velocity, Collider, Enemy, Health))
    mod.prefabs("affix", requires=(Elite, Spawns))
    mod.settings("spawner", Spawner)
    mod.settings("crowding", Crowding)
    mod.settings("telegraph", TelegraphLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(SpawnerState())
