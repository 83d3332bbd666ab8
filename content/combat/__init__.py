"""Hulls, shields, hits and hit-stop."""

from components.areas import Aura, Knockback, Strike
from components.causes import LabelDef
from components.combat import (
    Armour,
    Bullet,
    Contact,
    Health,
    HitStopGuard,
    HitStops,
    Invulnerable,
    Shield,
)
from ecs import Collider, Scene, detect_collisions, expire, move, remember_poses
from ecs.mods import Mod
from systems.combat.areas import land_strikes, pulse_auras
from systems.combat.damage import apply_damage
from systems.combat.hit_stop import start_hit_stops
from systems.combat.hits import land_bullets, ram
from systems.combat.knockback import knock_back
from systems.combat.recovery import (
    end_invulnerability,
    recharge_shields,
    regenerate_hulls,
    start_bars_full,
)
from systems.combat.ship_hits import report_ship_hits
from systems.terrain.rocks import stop_bullets
from systems.terrain.ship_collision import note_departures

SYSTEMS = {
    "prepare": (remember_poses,),
    # Rocks have their say once every bullet, a mod's too, has been fired and steered.
    "motion": (stop_bullets, note_departures, detect_collisions, move, knock_back),
    "hits": (land_bullets, ram, land_strikes, pulse_auras, expire),
    "recovery": (recharge_shields, regenerate_hulls, end_invulnerability),
    "damage": (apply_damage, report_ship_hits),
    "finish": (start_hit_stops,),
}


def setup(mod: Mod) -> None:
    mod.component(Health, Shield, Armour, Invulnerable, Bullet, Contact)
    mod.component(Strike, Aura, Knockback)
    mod.prefabs("bullet", requires=(Collider, Bullet))
    mod.definitions("label", LabelDef)
    mod.settings("hit_stops", HitStops)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(HitStopGuard())
    start_bars_full(scene)
