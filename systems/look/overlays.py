"""Pictures that are laid over entities' own, and move with them."""

import numpy as np
from numpy.typing import ArrayLike

from ecs import Columns, Image, Position, Sprite, Tick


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
    catalog = tick.world.catalog(Image)
    overlays: list[Image | None] = [None]
    fit = [1.0]
    for image in catalog:
        name = f"{image.name}_{kind}"
        overlay = catalog[name if name in catalog else f"any_{kind}"]
        overlays.append(overlay)
        fit.append(1.0 if name in catalog else image.radius / overlay.radius)
    tick.canvas.sprites(
        overlays,
        sprite.image,
        position.x,
        position.y,
        angle=sprite.angle,
        scale=sprite.scale * np.array(fit)[sprite.image],
        tint=tint,
        opacity=opacity,
        layer=layer,
        previous=(sprite.last_x, sprite.last_y, sprite.last_angle),
    )
