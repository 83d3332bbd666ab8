"""Darkness and the lights in it, the glow of bright things, the vignette and the planet's tint."""

import numpy as np

from components.clutter import Clutter, ClutterLook
from components.light import Light
from components.scenery import LatticeLook, Lighting, Ripples
from components.settings import Settings
from ecs import Clock, Phase, Position, Tick, system
from systems.look import layers
from systems.look.sky import added
from systems.run.difficulty import planet_of


def wants_post_effects(tick: Tick) -> bool:
    """A player on a slow machine can turn off the full-screen passes."""
    return tick.world.resource(Settings).glow


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_darkness(tick: Tick) -> None:
    """Only the sky and the ground are darkened, so that nothing can hide."""
    world, camera = tick.world, tick.camera
    look, lit = world.resource(Lighting), tick.gather(Light, Position)
    ripples = world.resource(Ripples).rows
    fading = (1 - ripples["age"] / world.resource(LatticeLook).ripple_time) ** 2
    share = world.resource(Clutter).share(world.resource(ClutterLook).ground)
    ambient = added(look.ambient, planet_of(world).look.daylight)
    tick.canvas.lights(
        int.from_bytes(bytes(round(channel * share) for channel in ambient.to_bytes(3))),
        np.concatenate([[camera.x], lit[Position].x, ripples["x"]]),
        np.concatenate([[camera.y], lit[Position].y, ripples["y"]]),
        np.concatenate([[look.lamp], lit[Light].radius, ripples["reach"]]),
        color=np.concatenate([[look.lamp_color], lit[Light].color, ripples["color"]]),
        strength=share * np.concatenate([np.ones(1 + len(lit)), look.flare * fading]),
        layer=layers.DARKNESS,
    )


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=wants_post_effects)
def draw_glow(tick: Tick) -> None:
    """Add it after the sprites. The ship and enemy bullets are above it, so they stay sharp."""
    look = tick.world.resource(Lighting)
    share = tick.world.resource(Clutter).share(tick.world.resource(ClutterLook).glow)
    tick.canvas.bloom(look.bloom * share, threshold=look.threshold, layer=layers.GLOW)
    tint = deepened(planet_of(tick.world).look.tint, look.grading)
    tick.canvas.vignette(look.vignette, tint=tint, layer=layers.GLOW)


def deepened(color: int, times: float) -> int:
    """So many times as far from white, which leaves what it multiplies as it is."""
    return int.from_bytes(round(max(255 - (255 - each) * times, 0)) for each in color.to_bytes(3))
