"""How the space behind and around the fight looks. None of it is simulation."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from msgspec import Meta

from components.look import Look
from components.ranges import Amount, Color, Count, Positive, Share
from ecs import Array, Image, presentation, stored_as

SKY_PICTURE = np.dtype(
    [(name, "i8") for name in ("image", "tint", "layer", "blend")]
    + [(name, "f8") for name in ("x", "y", "span", "depth", "wind", "scale", "opacity")]
)
RIPPLE = np.dtype([("age", "f4"), ("x", "f8"), ("y", "f8"), ("reach", "f4"), ("color", "i8")])


@stored_as("components.scenery.SkyLayer")
class SkyLayer(Look, frozen=True, kw_only=True):
    """`count` pictures in a square of side `span`, that move at `depth` times the world's pace.

    They take `colors` in turn, then `hues`: degrees round the wheel from the planet's colour. Each
    is dimmed by up to `variety`, though large ones are cheapest with none. The first starts `at`
    so many pixels from the middle, if that is given. A `solid` one hides what is behind it.
    """

    image: Image
    count: Annotated[int, Meta(ge=0, le=10_000)]
    span: Positive
    depth: Amount
    scale: Positive
    opacity: Share
    variety: Share = 0.0
    colors: tuple[Color, ...] = ()
    hues: tuple[float, ...] = ()
    wind: float = 0.0
    at: tuple[float, float] | None = None
    solid: bool = False


@stored_as("components.scenery.SkyLook")
class SkyLook(Look, frozen=True, kw_only=True):
    layers: tuple[SkyLayer, ...]


@stored_as("components.scenery.LatticeLook")
class LatticeLook(Look, frozen=True, kw_only=True):
    """Lines `spacing` apart, in the planet's colour, that the ship dents within `dent_reach`.

    A ripple spreads to `reach` times the radius of its explosion, or to `struck_reach` from a hit
    on the ship. Its crest is `crest` wide, and pushes the lines by `push` of its reach.
    """

    spacing: Annotated[float, Meta(ge=10)]
    brightness: Share
    dent: Amount
    dent_reach: Positive
    most_ripples: Count
    ripple_time: Positive
    reach: Positive
    struck_reach: Positive
    crest: Positive
    push: Amount


@stored_as("components.scenery.Lighting")
class Lighting(Look, frozen=True, kw_only=True):
    """The sky and the ground are as dim as `ambient`, but for lights. The corners are `vignette`.

    The ship's lamp reaches `lamp`, and an explosion shines with `flare`. Whatever is brighter than
    `threshold` glows by `bloom`. A planet's tint is applied `grading` times as strongly.
    """

    ambient: Color
    vignette: Color
    lamp: Amount
    lamp_color: Color
    flare: Amount
    bloom: Annotated[float, Meta(ge=0, le=2)]
    threshold: Share
    grading: Amount = 1.0


@stored_as("components.scenery.PlanetLook")
class PlanetLook(Look, frozen=True, kw_only=True):
    """A planet's colour grading and sky.

    `tint` multiplies the fight, `shadows` is added to empty space, and `daylight` to the ground's
    ambient light. The sky's `hues` are multiplied by `hue_spread` and shine at `hue_brightness`.
    The `layers` go in front of that sky.
    """

    tint: Color = 0xFFFFFF
    shadows: Color = 0
    daylight: Color = 0
    hue_spread: Annotated[float, Meta(ge=-10, le=10)] = 1.0
    hue_brightness: Share = 1.0
    layers: tuple[SkyLayer, ...] = ()


@stored_as("components.scenery.Sky")
@presentation
@dataclass(slots=True)
class Sky:
    """A resource: a record for each picture, and the sector, colour and looks that it is of."""

    rows: Array = field(default_factory=lambda: np.empty(0, SKY_PICTURE))
    made_for: tuple[int, int, PlanetLook, tuple[SkyLayer, ...]] | None = None


@stored_as("components.scenery.Ripples")
@presentation
@dataclass(slots=True)
class Ripples:
    """A resource: a record for each explosion that still bends and lights space, oldest first."""

    rows: Array = field(default_factory=lambda: np.empty(0, RIPPLE))
