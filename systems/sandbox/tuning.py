"""Drawing the sky and the post-processing as the sandbox's views set them."""

import colorsys

import numpy as np

from components.sandbox_look import Views
from components.scenery import Lighting, Sky, SkyLayer
from ecs import Array, Clock, Phase, Tick, system
from systems.look import layers
from systems.look.lighting import wants_post_effects
from systems.look.sky import draw_sky
from systems.run.difficulty import planet_of

_MOST_BLOOM = 2  # that a canvas takes


def lighting_is_on(tick: Tick) -> bool:
    return tick.world.resource(Views).lighting


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=wants_post_effects)
def draw_tuned_glow(tick: Tick) -> None:
    """In place of `draw_glow`."""
    world, canvas = tick.world, tick.canvas
    look, views = world.resource(Lighting), world.resource(Views)
    strength, threshold = look.bloom * views.bloom, look.threshold * views.bloom_threshold
    canvas.bloom(min(strength, _MOST_BLOOM), threshold=min(threshold, 1), layer=layers.GLOW)
    tint = _deepened(planet_of(world).look.tint, views.tint)
    canvas.vignette(_deepened(look.vignette, views.vignette), tint=tint, layer=layers.GLOW)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_tuned_sky(tick: Tick) -> None:
    """In place of `draw_sky`, which gets a copy of the sky's rows, so that nothing is lost."""
    sky, views = tick.world.resource(Sky), tick.world.resource(Views)
    plain = sky.rows
    tuned = sky.rows = _tuned(plain, sky.made_for[-1] if sky.made_for else (), views)
    draw_sky(tick)
    if sky.rows is tuned:  # or else the sky was scattered anew
        sky.rows = plain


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


def _deepened(color: int, times: float) -> int:
    """So many times as far from white, which changes nothing that it multiplies."""
    return int.from_bytes(max(round(255 - (255 - each) * times), 0) for each in color.to_bytes(3))


def _turned(color: int, degrees: float) -> int:
    hue, saturation, value = colorsys.rgb_to_hsv(*color.to_bytes(3))
    rgb = colorsys.hsv_to_rgb((hue + degrees / 360) % 1, saturation, value)
    return int.from_bytes(map(round, rgb))
