"""Stars, nebulae, the planet and fog, in layers that slide past at different speeds."""

import colorsys
from functools import lru_cache

import numpy as np

from components.look import Palette
from components.scenery import SKY_PICTURE, Sky, SkyLayer, SkyLook
from components.sectors import PlanetDef, Sector
from ecs import Array, Blend, Clock, Phase, Tick, system
from systems.look import layers
from systems.run.difficulty import planet_of

_PLASTIC_STEPS = np.array([[0.7548777], [0.5698403]])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_sky(tick: Tick) -> None:
    """Each layer is a square that repeats for ever. Every sector scatters them anew."""
    world, canvas, camera = tick.world, tick.canvas, tick.camera
    sky, planet = world.resource(Sky), planet_of(world)
    pictures = world.resource(SkyLook).layers + planet.look.layers
    made_for = world.resource(Sector).number, planet.color, planet.look, pictures
    if sky.made_for != made_for:
        sky.made_for, sky.rows = made_for, _scatter(tick, pictures, planet)
    canvas.background = added(world.resource(Palette).space, planet.look.shadows)
    rows = sky.rows
    span, slide, blown = rows["span"], rows["depth"] * camera.zoom, rows["wind"] * tick.time.elapsed
    canvas.sprites(
        [layer.image for layer in pictures],
        rows["image"],
        camera.x + ((rows["x"] + blown - camera.x * slide) % span - span / 2) / camera.zoom,
        camera.y + ((rows["y"] - camera.y * slide) % span - span / 2) / camera.zoom,
        scale=rows["scale"] / camera.zoom,
        tint=rows["tint"],
        opacity=rows["opacity"],
        layer=rows["layer"],
        blend=rows["blend"],
    )


@lru_cache(maxsize=64)
def shade_of(color: int, turn: float = 0.0, brightness: float = 1.0) -> int:
    """A deeper form of `color`, `turn` degrees further round the colour wheel."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*color.to_bytes(3))
    rgb = colorsys.hsv_to_rgb((hue + turn / 360) % 1, saturation**0.4, brightness)
    return int.from_bytes(bytes(round(255 * channel) for channel in rgb))


def added(color: int, light: int) -> int:
    """The sum of two colours, up to white."""
    pairs = zip(color.to_bytes(3), light.to_bytes(3), strict=True)
    return int.from_bytes(bytes(min(a + b, 255) for a, b in pairs))


def _scatter(tick: Tick, pictures: tuple[SkyLayer, ...], planet: PlanetDef) -> Array:
    random, made = tick.random("sky"), [np.empty(0, SKY_PICTURE)]
    spread, brightness = planet.look.hue_spread, planet.look.hue_brightness
    for number, layer in enumerate(pictures):
        made.append(rows := np.zeros(layer.count, SKY_PICTURE))
        rows["image"], rows["scale"], rows["span"] = number, layer.scale, layer.span
        rows["depth"], rows["wind"] = layer.depth, layer.wind
        rows["x"], rows["y"] = _places(random, layer) * layer.span
        shades = (shade_of(planet.color, hue * spread, brightness) for hue in layer.hues)
        colors = [*layer.colors, *shades]
        rows["tint"] = np.resize(colors or 0xFFFFFF, layer.count)
        rows["opacity"] = layer.opacity * (1 - layer.variety * random.random(layer.count))
        rows["blend"] = Blend.NORMAL if layer.solid else Blend.ADD
        # A canvas layer has its solid sprites at the back, so each of those begins another.
        rows["layer"] = layers.SKY - sum(nearer.solid for nearer in pictures[number + 1 :])
    return np.concatenate(made)


def _places(random: np.random.Generator, layer: SkyLayer) -> Array:
    """From 0 to 1, spread by the plastic number so that a few large pictures never all clump."""
    order = np.arange(layer.count)
    start = random.random((2, 1)) if layer.at is None else np.c_[list(layer.at)] / layer.span + 0.5
    jitter = random.random((2, layer.count)) * (order > 0) / np.sqrt(max(layer.count, 1))
    places: Array = (start + order * _PLASTIC_STEPS + jitter / 2) % 1
    return places
