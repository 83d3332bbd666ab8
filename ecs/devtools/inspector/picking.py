"""Where entities appear on the canvas, and which is under the pointer."""

import numpy as np

from ecs._util.arrays import Floats, Ids
from ecs.app import Scene
from ecs.draw.image import Image
from ecs.draw.measures import measures
from ecs.draw.placing import Layout, Pivot, centres
from ecs.stock import Collider, Sprite
from ecs.world.position import Position


def circles(scene: Scene, ids: Ids, size: tuple[int, int]) -> tuple[Floats, Floats, Floats]:
    """The centre and radius of each, as drawn. All of them have a `Position`."""
    world, at = scene.world, scene.world.read(ids, Position)
    x, y, radius = np.array(at.x), np.array(at.y), np.zeros(len(ids))
    drawn, solid = world.has_batch(ids, Sprite), world.has_batch(ids, Collider)
    sprite = world.read(ids[drawn], Sprite)
    sizes = measures(tuple(world.catalog(Image).items), False)
    pivot = Pivot(sprite.flip_x, sprite.flip_y, sprite.anchor_x, sprite.anchor_y)
    layout = Layout(sprite.image, sprite.angle, sprite.scale, sprite.stretch, pivot)
    with np.errstate(all="ignore"):
        behind = 1 - scene.time.alpha
        x[drawn] += np.nan_to_num(sprite.last_x - x[drawn]) * behind + sprite.shift_x
        y[drawn] += np.nan_to_num(sprite.last_y - y[drawn]) * behind + sprite.shift_y
        centre = centres(sizes, layout, x[drawn], y[drawn], None, scene.camera)
        x[drawn], y[drawn] = np.where(np.isfinite(centre), centre, (x[drawn], y[drawn]))
        radius[drawn] = np.nan_to_num(sizes.side[sprite.image] * abs(sprite.scale) / 2)
        radius[solid] = np.maximum(radius[solid], world.read(ids[solid], Collider).radius)
        return *scene.camera.to_screen(x, y, size), radius * scene.camera.zoom


def entities_at(
    scene: Scene, point: tuple[float, float], size: tuple[int, int], reach: float
) -> list[int]:
    """Those whose circle holds the point, or whose centre is within `reach`, nearest first."""
    ids = scene.world.gather(Position).entities
    x, y, radius = circles(scene, ids, size)
    distance = np.hypot(x - point[0], y - point[1])
    hit = distance <= np.maximum(radius, reach)
    nearest: list[int] = ids[hit][np.lexsort((ids[hit], distance[hit]))].tolist()
    return nearest
