"""The components that make a tile object's entity look as it does in Tiled."""

from dataclasses import replace
from typing import Any

import numpy as np

from ecs.stock.animation import Animation, Clip, SpriteSheet
from ecs.stock.sprite import Sprite
from ecs.tiles.layers import ObjectLayer
from ecs.tiles.map_object import MapObject, from_center
from ecs.tiles.palette import resampled
from ecs.tiles.prefab_fields import with_values
from ecs.tiles.tile import Tile
from ecs.tiles.tile_map import MapCore
from ecs.world import Prefab, World
from ecs.world.position import Position


class ObjectSprites:
    def __init__(self, core: MapCore) -> None:
        self._tilesets, self._palette = core.file.tilesets, core.palette
        self._clips: dict[int, Clip] = {}  # by slot

    def components(
        self, world: World, prefab: Prefab, placed: MapObject, tile: Tile, layer: ObjectLayer
    ) -> list[object]:
        """There are none if the prefab has an image. Whatever else its `Sprite` sets is kept."""
        own, plain = prefab.try_get(Sprite) or Sprite(), Sprite()
        if own.image is not None:
            return []
        code = self._tilesets.code(tile.flipped(diagonal=tile.flip_diagonal))
        slot = self._palette.slot(code, (placed.w, placed.h))
        look: dict[str, Any] = {
            "image": self._palette.images[slot],
            "flip_x": tile.flip_x,
            "flip_y": tile.flip_y,
            "angle": placed.angle,
            "tint": layer.style.color,
            "opacity": layer.style.opacity * placed.visible,
            "layer": layer.draw_layer,
        }
        look = {name: look[name] for name in look if getattr(own, name) == getattr(plain, name)}
        made = [with_values(world, own, look), _anchored(placed, tile, own)]
        if self._tilesets.data(code).frames and not prefab.try_get(Animation):
            if slot not in self._clips:
                self._clips[slot] = self._clip(code, slot)
            made.append(Animation(self._clips[slot]))
        return made

    def _clip(self, code: int, slot: int) -> Clip:
        seconds = [frame.milliseconds / 1000 for frame in self._tilesets.data(code).frames]
        if halts := 0 in seconds:  # as in Tiled, a frame with no duration lasts for ever
            seconds[seconds.index(0) :] = [1]
        images = self._palette.images[slot : slot + len(seconds)]
        height, width = images[0].pixels.shape[:2]
        strip = np.hstack([resampled(image.pixels, width, height) for image in images])
        clip = Clip(range(len(seconds)), durations=seconds, loop=not halts)
        return SpriteSheet.grid(replace(images[0], pixels=strip), width, height, {"tile": clip})[
            "tile"
        ]


def _anchored(placed: MapObject, tile: Tile, sprite: Sprite) -> Position:
    """Where the sprite's anchor must be, for its picture to stay in place."""
    x = (sprite.anchor_x - 0.5) * (-placed.w if tile.flip_x else placed.w)
    y = (sprite.anchor_y - 0.5) * (-placed.h if tile.flip_y else placed.h)
    return Position(*from_center(placed, x, y))
