"""The camera, the sky, particles, and how hits and the ship look."""

from components.area_look import Afterglow, AreaLook
from components.clutter import Clutter, ClutterLook
from components.light import Light
from components.look import (
    CameraLook,
    DamageNumbers,
    Effects,
    Exhaust,
    Flashes,
    HitLook,
    Palette,
    Particles,
    PoolLook,
    Recoil,
    ShieldFlare,
    ShipLook,
    Spin,
)
from components.scenery import LatticeLook, Lighting, Ripples, Sky, SkyLook
from ecs import Scene, ScreenEffects, draw_sprites, flash_screen, pack_atlas, shake_camera
from ecs.mods import Mod
from systems.look.areas import draw_afterglow, draw_auras, draw_forecasts, flash_strikes
from systems.look.camera import follow_ship, honour_settings, jolt_screen
from systems.look.clutter import dim_ship_shots, measure_clutter
from systems.look.hits import (
    draw_flashes,
    flash_hits,
    spark_hits,
)
from systems.look.lattice import draw_lattice, spread_ripples
from systems.look.lighting import draw_darkness, draw_glow
from systems.look.numbers import count_damage, draw_damage_numbers
from systems.look.particles import advance_particles, draw_particles, explode
from systems.look.poses import recoil_ship, spin_sprites, squash_struck
from systems.look.ship import (
    blink_invulnerable,
    draw_flame,
    draw_shield_flare,
    draw_trail,
    extend_trail,
    flare_shield,
    flash_muzzles,
    puff_exhaust,
)
from systems.look.sky import draw_sky

from . import art, sky_art

SYSTEMS = {
    "look": (
        measure_clutter,
        dim_ship_shots,
        advance_particles,
        explode,
        spread_ripples,
        flash_strikes,
        spark_hits,
        flash_hits,
        squash_struck,
        spin_sprites,
        recoil_ship,
        count_damage,
        extend_trail,
        puff_exhaust,
        flash_muzzles,
        flare_shield,
        blink_invulnerable,
        jolt_screen,
    ),
    "camera": (follow_ship, honour_settings, shake_camera),
    "draw": (
        draw_sky,
        draw_lattice,
        draw_darkness,
        draw_auras,
        draw_forecasts,
        draw_afterglow,
        draw_particles,
        draw_trail,
        draw_flame,
        draw_shield_flare,
        draw_flashes,
        draw_damage_numbers,
    ),
    "sprites": (draw_sprites, draw_glow, flash_screen, pack_atlas),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images(), *sky_art.images())
    mod.component(Light, Spin)
    mod.settings("palette", Palette)
    mod.settings("camera", CameraLook)
    mod.settings("sky", SkyLook)
    mod.settings("lattice", LatticeLook)
    mod.settings("lighting", Lighting)
    mod.definitions("pool", PoolLook)
    mod.settings("effects", Effects)
    mod.settings("ship_look", ShipLook)
    mod.settings("hit_look", HitLook)
    mod.settings("area_look", AreaLook)
    mod.settings("clutter", ClutterLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    for state in (
        Afterglow,
        Clutter,
        ScreenEffects,
        Sky,
        Ripples,
        Recoil,
        Particles,
        Exhaust,
        Flashes,
        DamageNumbers,
        ShieldFlare,
    ):
        scene.world.add_resource(state())
