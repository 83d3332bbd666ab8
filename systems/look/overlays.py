"""Pictures that are laid over entities' own, and move with them."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ecs import Columns, Floats, Image, Position, Sprite, Tick


def draw_overlays(
    tick: Tick,
    kind: str,
    position: Columns[Position],
    sprite: Columns[Sprite],
    *,
    layer: int,
    tint: ArrayLike = 0xFFFFFF,
    opacity: ArrayLike = 1.0,
) -> None:
    """Draw the image `NAME_kind` on each sprite of `NAME`, or else `any_kind` scaled to it."""
    overlays, fit = _overlays(tuple(tick.world.catalog(Image).items), kind)
    tick.canvas.sprites(
        overlays,
        sprite.image,
        position.x + sprite.shift_x,
        position.y + sprite.shift_y,
        angle=sprite.angle,
        scale=sprite.scale * fit[sprite.image],
        stretch=sprite.stretch,
        tint=tint,
        opacity=opacity,
        layer=layer,
        previous=(
            sprite.last_x + sprite.shift_x,
            sprite.last_y + sprite.shift_y,
            sprite.last_angle,
        ),
    )


@lru_cache(maxsize=8)
def _overlays(
    images: tuple[Image | None, ...], kind: str
) -> tuple[tuple[Image | None, ...], Floats]:
    """The overlay of each image, and the scale that fits it."""
    named = {image.name: image for image in images if image}
    overlays: list[Image | None] = [None]
    fit = [1.0]
    for name, image in named.items():
        own = named.get(f"{name}_{kind}")
        overlays.append(overlay := own or named[f"any_{kind}"])
        fit.append(1.0 if own else image.radius / overlay.radius)
    return tuple(overlays), np.array(fit)
