"""What Stillfire registers, and the order in which its systems run."""

from components import combat, enemies, rewards, run, ship, tuning, weapons
from ecs import Collider, Position, Scene, Velocity, detect_collisions, expire, move, remember_poses
from ecs.mods import Mod
from systems.combat.damage import apply_damage
from systems.combat.hit_stop import start_hit_stops
from systems.combat.hits import land_bullets, ram
from systems.combat.recovery import (
    end_invulnerability,
    recharge_shields,
    regenerate_hulls,
    start_bars_full,
)
from systems.combat.weapons import fire_weapons, steer_homing
from systems.enemies.charger import charge, slam
from systems.enemies.death import destroy_enemies
from systems.enemies.movement import chase_ship, face_forward, push_apart
from systems.enemies.shooter import shoot
from systems.enemies.spawner import recall_stragglers, spawn_enemies
from systems.rewards.auto_pick import auto_pick
from systems.rewards.cards import open_reward, pick_card
from systems.rewards.levels import gain_levels
from systems.rewards.orbs import collect_orbs, drop_orbs, merge_orbs
from systems.rewards.streaks import count_streak
from systems.ship.autopilot import fly_autopilot
from systems.ship.controls import read_controls
from systems.ship.flight import fly_ship
from systems.ship.life import end_run, launch
from systems.ship.upgrades import boost_stats, equip_weapons, reinforce_ship, repair_ship

from .look import setup as set_up_look


def setup(mod: Mod) -> None:
    _declare_data(mod)
    _add_systems(mod)
    mod.on_scene(_start_run)
    set_up_look(mod)


def _declare_data(mod: Mod) -> None:
    mod.component(ship.Ship, ship.Engine, ship.Controls, ship.Stats, rewards.XpOrb)
    mod.component(combat.Health, combat.Shield, combat.Armour, combat.Invulnerable)
    mod.component(combat.Bullet, combat.Homing, combat.Contact)
    mod.component(enemies.Enemy, enemies.Spawns, enemies.Elite, enemies.Regenerating)
    mod.component(enemies.Chase, enemies.Charger, enemies.Shooter, enemies.FacesForward)
    mod.action(rewards.Boost, rewards.Reinforce, rewards.Repair)

    body = Position, Velocity, Collider
    mod.prefabs("ship", requires=(*body, ship.Ship, ship.Stats, combat.Health))
    mod.prefabs("enemy", requires=(*body, enemies.Enemy, combat.Health))
    mod.prefabs("bullet", requires=(Collider, combat.Bullet))
    mod.prefabs("affix", requires=(enemies.Elite, enemies.Spawns))
    mod.prefabs("pickup")
    mod.definitions("weapon", weapons.WeaponDef)
    mod.definitions("upgrade", rewards.UpgradeDef)

    mod.settings("launch", tuning.Launch)
    mod.settings("steering", tuning.Steering)
    mod.settings("piloting", tuning.Piloting)
    mod.settings("hit_stops", tuning.HitStops)
    mod.settings("spawner", tuning.Spawner)
    mod.settings("crowding", tuning.Crowding)
    mod.settings("streaks", tuning.Streaks)
    mod.settings("orbs", tuning.Orbs)
    mod.settings("levels", tuning.Levels)


def _add_systems(mod: Mod) -> None:
    mod.system(remember_poses, stage="prepare")
    mod.system(equip_weapons, boost_stats, reinforce_ship, repair_ship, stage="actions")
    mod.system(spawn_enemies, recall_stragglers, stage="spawn")
    mod.system(read_controls, fly_autopilot, fly_ship, stage="pilot")
    mod.system(chase_ship, charge, shoot, stage="behaviour")
    mod.system(fire_weapons, steer_homing, stage="weapons")
    mod.system(detect_collisions, move, push_apart, face_forward, stage="motion")
    mod.system(land_bullets, ram, slam, expire, stage="hits")
    mod.system(recharge_shields, regenerate_hulls, end_invulnerability, stage="recovery")
    mod.system(apply_damage, stage="damage")
    mod.system(destroy_enemies, count_streak, start_hit_stops, end_run, stage="aftermath")
    mod.system(drop_orbs, merge_orbs, collect_orbs, gain_levels, open_reward, stage="rewards")
    mod.system(auto_pick)


def _start_run(scene: Scene) -> None:
    scene.world.add_resource(run.Run())
    scene.world.add_resource(run.Streak())
    scene.world.add_resource(combat.HitStopGuard())
    scene.world.add_resource(enemies.SpawnerState())
    scene.world.add_resource(rewards.Progress())
    scene.world.add_resource(rewards.Reading())
    scene.on_command(rewards.PickCard, pick_card)
    start_bars_full(scene)
    launch(scene)
