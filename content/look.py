"""Everything that the player sees: the art, its settings, and the systems that show it."""

from components.look import (
    CameraLook,
    DamageNumbers,
    Effects,
    Exhaust,
    Flashes,
    HitLook,
    HudLook,
    Look,
    Palette,
    Particles,
    Popup,
    Shake,
    ShieldFlare,
    ShipLook,
    Sky,
    SkyLook,
    TelegraphLook,
    Vitals,
    Wreck,
    WreckLook,
)
from components.menus import CardMenu, MenuLook, PauseMenu, ResultsMenu
from ecs import Scene, draw_sprites
from ecs.mods import Mod
from systems.hud import status, streak, vitals
from systems.look import camera, enemies, explosions, hits, particles, ship, sky
from systems.menus import card_faces, cards, pause, results

from . import art

SETTINGS: dict[str, type[Look]] = {
    "palette": Palette,
    "camera": CameraLook,
    "sky": SkyLook,
    "effects": Effects,
    "ship_look": ShipLook,
    "hit_look": HitLook,
    "telegraph": TelegraphLook,
    "wreck": WreckLook,
    "hud": HudLook,
    "menus": MenuLook,
}
STATE = (
    *(Shake, Sky, Particles, Exhaust, Flashes, DamageNumbers, ShieldFlare, Wreck),
    *(Vitals, Popup, CardMenu, PauseMenu, ResultsMenu),
)
STAGES = {
    "menus": (pause.run_pause_menu, cards.choose_card, results.run_results_menu),
    "look": (
        particles.advance_particles,
        explosions.break_up_wreck,
        explosions.explode,
        hits.spark_hits,
        hits.flash_hits,
        hits.count_damage,
        ship.puff_exhaust,
        ship.flash_muzzles,
        ship.flare_shield,
        ship.blink_invulnerable,
        camera.shake_camera,
        vitals.track_vitals,
        streak.pop_up_milestones,
    ),
    "draw": (
        camera.follow_ship,
        sky.draw_sky,
        enemies.draw_telegraphs,
        enemies.draw_elite_outlines,
        particles.draw_particles,
        ship.draw_flame,
        ship.draw_shield_flare,
        hits.draw_flashes,
        hits.draw_damage_numbers,
        vitals.draw_vitals,
        vitals.draw_hull_warning,
        status.draw_progress,
        status.draw_run,
        status.draw_weapons,
        status.draw_hint,
        streak.draw_streak,
        streak.draw_milestone,
        card_faces.draw_cards,
        results.draw_results,
        pause.draw_pause_menu,
        draw_sprites,
    ),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    for table, schema in SETTINGS.items():
        mod.settings(table, schema)
    mod.on_scene(add_state)
    for stage, systems in STAGES.items():
        mod.system(*systems, stage=stage)


def add_state(scene: Scene) -> None:
    for kind in STATE:
        scene.world.add_resource(kind())
