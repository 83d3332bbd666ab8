"""The camera, the sky, particles, and how hits and the ship look."""

from components.area_look import Afterglow, AreaLook
from components.look import (
    CameraLook,
    DamageNumbers,
    Effects,
    Exhaust,
    Flashes,
    HitLook,
    Palette,
    Particles,
    ShieldFlare,
    ShipLook,
    Sky,
    SkyLook,
)
from ecs import Scene, ScreenEffects, draw_sprites, flash_screen, pack_atlas, shake_camera
from ecs.mods import Mod
from systems.look.areas import draw_afterglow, draw_auras, draw_forecasts, flash_strikes
from systems.look.camera import follow_ship, honour_settings, jolt_screen
from systems.look.explosions import explode
from systems.look.hits import (
    count_damage,
    draw_damage_numbers,
    draw_flashes,
    flash_hits,
    spark_hits,
)
from systems.look.particles import advance_particles, draw_particles
from systems.look.ship import (
    blink_invulnerable,
    draw_flame,
    draw_shield_flare,
    flare_shield,
    flash_muzzles,
    puff_exhaust,
)
from systems.look.sky import draw_sky

from . import art

SYSTEMS = {
    "look": (
        advance_particles,
        explode,
        flash_strikes,
        spark_hits,
        flash_hits,
        count_damage,
        puff_exhaust,
        flash_muzzles,
        flare_shield,
        blink_invulnerable,
        jolt_screen,
    ),
    "camera": (follow_ship, honour_settings, shake_camera),
    "draw": (
        draw_sky,
        draw_auras,
        draw_forecasts,
        draw_afterglow,
        draw_particles,
        draw_flame,
        draw_shield_flare,
        draw_flashes,
        draw_damage_numbers,
    ),
    "sprites": (draw_sprites, flash_screen, pack_atlas),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.settings("palette", Palette)
    mod.settings("camera", CameraLook)
    mod.settings("sky", SkyLook)
    mod.settings("effects", Effects)
    mod.settings("ship_look", ShipLook)
    mod.settings("hit_look", HitLook)
    mod.settings("area_look", AreaLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    for state in (
        Afterglow,
        ScreenEffects,
        Sky,
        Particles,
        Exhaust,
        Flashes,
        DamageNumbers,
        ShieldFlare,
    ):
        scene.world.add_resource(state())
