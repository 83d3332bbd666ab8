"""Tuning the sky and the post-processing. The game's own systems draw them, from tuned copies."""

import colorsys

import numpy as np
from msgspec.structs import replace

from components.sandbox_look import Untuned, Views
from components.scenery import Lighting, Sky, SkyLayer
from ecs import Array, Clock, Phase, Tick, World, system
from systems.look.lighting import deepened

_MOST_BLOOM = 2  # that a canvas takes


def lighting_is_on(tick: Tick) -> bool:
    return tick.world.resource(Views).lighting


@system(clock=Clock.RAW, phase=Phase.RENDER)
def tune_look(tick: Tick) -> None:
    world = tick.world
    _restore(world)  # in case the last frame raised
    sky, look, views = world.resource(Sky), world.resource(Lighting), world.resource(Views)
    world.add_resource(Untuned(look, sky.rows, sky.made_for))
    if sky.made_for:
        sky.rows = _tuned(sky.rows, sky.made_for[-1], views)
    tuned = replace(
        look,
        bloom=min(look.bloom * views.bloom, _MOST_BLOOM),
        threshold=min(look.threshold * views.threshold, 1),
        vignette=deepened(look.vignette, views.vignette),
        grading=look.grading * views.tint,
    )
    world.add_resource(tuned)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def restore_look(tick: Tick) -> None:
    _restore(tick.world)


def _restore(world: World) -> None:
    if untuned := world.try_resource(Untuned):
        world.remove_resource(Untuned)
        world.add_resource(untuned.lighting)
        if (sky := world.resource(Sky)).made_for == untuned.made_for:  # or it was scattered anew
            sky.rows = untuned.rows


def _tuned(plain: Array, pictures: tuple[SkyLayer, ...], views: Views) -> Array:
    """Fog is nearer than the world. A nebula takes the planet's hues, and can be seen through."""
    rows = plain.copy()
    for number, layer in enumerate(pictures):
        own = rows["image"] == number
        if layer.depth > 1:
            rows["scale"][own] *= views.fog
        elif layer.hues and not layer.solid:
            rows["scale"][own] *= views.nebula_size
            rows["opacity"][own] = np.minimum(rows["opacity"][own] * views.nebula, 1)
            rows["tint"][own] = [_turned(int(tint), views.nebula_hue) for tint in rows["tint"][own]]
    return rows


def _turned(color: int, degrees: float) -> int:
    hue, saturation, value = colorsys.rgb_to_hsv(*color.to_bytes(3))
    rgb = colorsys.hsv_to_rgb((hue + degrees / 360) % 1, saturation, value)
    return int.from_bytes(map(round, rgb))
