"""Backgrounds and foregrounds that scroll at their own rate."""

from typing import Annotated

import numpy as np

from ecs._util.arrays import Floats
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.draw import Image
from ecs.schedule import Phase
from ecs.stock.sprite import drawn_position
from ecs.time import Clock
from ecs.world import F32, Component, Ref, presentation
from ecs.world.position import Position

MOST_COPIES = 100_000


@stored_as("ecs.stock.parallax.Parallax")
@presentation
class Parallax(Component):
    """An image that scrolls `x` and `y` times as fast as the world: at 0 it stays on the screen.

    It is centred on the entity's `Position`, or on the origin, when the camera is at the origin.

    Example:
        ```python
        from ecs import CameraPlugin, Image, Parallax, Position, Scene

        scene = Scene()
        scene.add_plugin(CameraPlugin())
        scene.world.spawn(Parallax(Image.circle(90), x=0.3, y=0.1), Position(0, 300))
        ```
    """

    image: Ref[Image] = None
    x: float = 0.5
    y: float = 0.5
    repeat_x: bool = True
    repeat_y: bool = False
    layer: int = -1000
    tint: Annotated[int, "color"] = 0xFFFFFF
    opacity: F32 = 1.0


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_parallax(tick: Tick) -> None:
    """Draw the copies of each `Parallax` that are in view. Within a layer, slower is behind."""
    if not tick.world.count(Parallax):
        return
    canvas, camera = tick.canvas, tick.canvas.camera
    width, height = (side / camera.zoom for side in canvas.size)
    for entity, (plane,) in sorted(tick.each(Parallax), key=lambda each: (each[1][0].x, each[0])):
        if (image := plane.image) is None:
            continue
        x, y = drawn_position(tick, entity) if tick.world.has(entity, Position) else (0, 0)
        w, h = image.size
        across, down = width / w if plane.repeat_x else 1, height / h if plane.repeat_y else 1
        if across * down > MOST_COPIES:
            raise ValueError(
                f"entity {entity}: over {MOST_COPIES:,} copies of {image.name!r} would be in view; "
                "give its Parallax a larger image"
            )
        x, y = x + camera.x * (1 - plane.x), y + camera.y * (1 - plane.y)
        xs, ys = np.meshgrid(
            _copies(x, w, camera.x, width) if plane.repeat_x else x,
            _copies(y, h, camera.y, height) if plane.repeat_y else y,
        )
        canvas.sprites(
            (image,), 0, xs.ravel(), ys.ravel(),
            tint=plane.tint, opacity=plane.opacity, layer=plane.layer,
        )  # fmt: skip


def _copies(at: float, period: float, centre: float, view: float) -> Floats:
    first, last = (round((centre + edge - at) / period) for edge in (-view / 2, view / 2))
    return at + period * np.arange(first, last + 1, dtype=np.float64)
