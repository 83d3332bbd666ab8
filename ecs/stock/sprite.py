"""`Sprite`, and the systems that draw it interpolated between fixed steps."""

import math
from typing import Annotated

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.draw import Blend, Image
from ecs.draw.columns import BadValue
from ecs.schedule import Phase
from ecs.stock.invulnerable import with_blinks
from ecs.stock.tables import filled_tables
from ecs.time import Clock
from ecs.world import F32, Component, FlatBatch, Ref, World, presentation
from ecs.world.component import field_index
from ecs.world.position import Position


@stored_as("ecs.stock.sprite.Sprite")
@presentation
class Sprite(Component):
    """An image drawn at the entity's `Position`, plus its `shift_`.

    Its anchor, in fractions of the image, is the point that lies there. It flips and turns about
    that. `stretch` lengthens it and narrows it alike. `tint` is set to any colour, and read as
    an int.

    Within a layer, newer entities are in front. Those with `sort_by_y` are in front of the rest,
    and the lower on the screen the nearer. The `last_` fields are the engine's.

    Example:
        ```python
        from ecs import Image, Position, Scene, Sprite, SpritePlugin

        scene = Scene()
        scene.add_plugin(SpritePlugin())
        ball = scene.world.spawn(Position(0, 0), Sprite(Image.circle(8), layer=1))
        scene.world.get(ball, Sprite).tint = 0xFF7A7A
        ```
    """

    image: Ref[Image] = None
    angle: F32 = 0.0
    scale: F32 = 1.0
    tint: Annotated[int, "color"] = 0xFFFFFF
    opacity: F32 = 1.0
    layer: int = 0
    blend: Blend = Blend.NORMAL
    stretch: F32 = 1.0
    shift_x: F32 = 0.0
    shift_y: F32 = 0.0
    # NaN until the entity's first step, so a new sprite is not interpolated from anywhere.
    last_x: float = math.nan
    last_y: float = math.nan
    last_angle: F32 = math.nan
    flip_x: bool = False
    flip_y: bool = False
    anchor_x: float = 0.5
    anchor_y: float = 0.5
    sort_by_y: bool = False


_ANGLE, _LAST_X, _LAST_Y, _LAST_ANGLE = (
    field_index(Sprite, name) for name in ("angle", "last_x", "last_y", "last_angle")
)


@system(clock=Clock.SIM)
def remember_poses(tick: Tick) -> None:
    """Note where each sprite is before a step moves it. Add it before any other fixed system."""
    # Stopped ones too, or they would be drawn making their last move over and over.
    for table in filled_tables(tick, (Position, Sprite)):
        rows, (x, y), sprite = slice(table.count), table.columns[Position], table.columns[Sprite]
        sprite[_LAST_X][rows] = x[rows]
        sprite[_LAST_Y][rows] = y[rows]
        sprite[_LAST_ANGLE][rows] = sprite[_ANGLE][rows]


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_sprites(tick: Tick) -> None:
    """Hand every sprite to the canvas."""
    batch = tick.gather(Position, Sprite)
    try:
        _draw(tick, batch)
    except BadValue as bad:
        field = f"Sprite.{bad.name}"
        if bad.name in ("x", "y"):
            field = f"Position.{bad.name} plus Sprite.shift_{bad.name}"
        raise ValueError(f"entity {batch.entities[bad.index]}: {field} {bad.problem}") from None
    except IndexError:
        image, count = batch[Sprite].image, len(tick.world.catalog(Image).items)
        row = np.flatnonzero((image < 0) | (image >= count))[0]
        raise IndexError(
            f"entity {batch.entities[row]}: Sprite.image must be an index in the world's "
            f"catalog of images, not {image[row]}"
        ) from None


def _draw(tick: Tick, batch: FlatBatch) -> None:
    position, sprite = batch[Position], batch[Sprite]
    tick.canvas.sprites(
        tick.world.catalog(Image).items,
        sprite.image,
        position.x + sprite.shift_x,
        position.y + sprite.shift_y,
        angle=sprite.angle,
        scale=sprite.scale,
        stretch=sprite.stretch,
        flip_x=sprite.flip_x,
        flip_y=sprite.flip_y,
        anchor_x=sprite.anchor_x,
        anchor_y=sprite.anchor_y,
        tint=sprite.tint,
        opacity=with_blinks(tick.world, batch.entities, sprite.opacity),
        layer=sprite.layer,
        order=_order(batch.entities, position.y, sprite.sort_by_y),
        blend=sprite.blend,
        previous=(
            sprite.last_x + sprite.shift_x,
            sprite.last_y + sprite.shift_y,
            sprite.last_angle,
        ),
    )


def _order(entities: Ids, y: Array, sort_by_y: Array) -> Array:
    """Ids follow the order of spawning. Rows do not: they move when an archetype changes."""
    if not np.count_nonzero(sort_by_y):
        return entities
    ranks = np.empty_like(entities)
    ranks[np.lexsort((entities, np.where(sort_by_y, y, -np.inf)))] = np.arange(len(entities))
    return ranks


@system(clock=Clock.RAW, phase=Phase.RENDER)
def pack_atlas(tick: Tick) -> None:
    """Have the renderer prepare the world's images, so that none causes a hitch in play."""
    tick.canvas.preload(tick.world.catalog(Image).items)


def give_sprites(world: World, ids: Ids) -> None:
    """A blank one to each that has none. Even that remembers where its entity was a step ago."""
    if len(bare := ids[~world.has_batch(ids, Sprite)]):
        world.add_batch(bare, Sprite())


def drawn_position(tick: Tick, entity: int) -> tuple[float, float]:
    """Where an entity appears in this frame, for a camera or a label that follows it."""
    position, sprite = tick.world.get(entity, Position), tick.world.try_get(entity, Sprite)
    if sprite is None or math.isnan(sprite.last_x):
        return position.x, position.y
    behind = 1 - tick.time.alpha
    return (
        position.x + (sprite.last_x - position.x) * behind,
        position.y + (sprite.last_y - position.y) * behind,
    )
