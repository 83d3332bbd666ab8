"""`Body`, which is blocked, and `Solid`, which blocks."""

import math

from ecs._util.stored_names import stored_as
from ecs.world import NO_ENTITY, Component, Entity, NonNegative


@stored_as("ecs.stock.bodies.Body")
class Body(Component):
    """A box, centred on its `Position`, that moves by its `Velocity` and slides along obstacles.

    The `SolidGrid` and each `Solid` are obstacles. The fields from `on_floor` on are results.

    Example:
        ```python
        from ecs import Body, BodyPlugin, Position, Scene, Solid, Velocity
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(BodyPlugin())
        ground = scene.world.spawn(Position(0, 100), Solid(200, 20))
        hero = scene.world.spawn(Position(0, 0), Velocity(), Body(12, 20, gravity=900))
        Harness(scene).frames(60)
        assert scene.world.get(hero, Position).y == 80
        assert scene.world.get(hero, Body).floor == ground
        ```
    """

    w: NonNegative
    h: NonNegative
    gravity: float = 0.0
    """Its downward acceleration. With 0, as in a top-down game, slopes are diagonal walls."""
    max_fall: float = math.inf
    """The speed at which gravity stops accelerating it."""
    layer: int = 1
    """The bits by which triggers and rays find it."""
    drop_through: bool = False
    """Set it to fall through one-way platforms. The body's next step clears it."""

    on_floor: bool = False
    on_wall: int = 0
    """-1 for a wall on its left, 1 for one on its right, or 0."""
    on_ceiling: bool = False
    floor: Entity = NO_ENTITY
    """The `Solid` that it stands on. As with `wall` and `ceiling`, the grid is no entity."""
    wall: Entity = NO_ENTITY
    ceiling: Entity = NO_ENTITY
    slope: float = 0.0
    """How far its floor goes down for each unit to the right."""
    air_time: float = math.inf
    """Seconds of its own time since it was last on a floor."""
    crushed: bool = False
    """Whether a moving solid has squeezed it against something, and is still inside it."""
    moved_x: float = 0.0
    """How far the last step moved it, including carrying and pushing."""
    moved_y: float = 0.0


@stored_as("ecs.stock.bodies.Solid")
class Solid(Component):
    """A box, centred on its `Position`, that blocks bodies.

    However it moves, it carries the bodies that stand on it and pushes those in its way.
    The `last_` fields are the engine's.

    Example:
        ```python
        from ecs import Position, Scene, Solid, Velocity

        lift = Scene().world.spawn(Position(0, 90), Velocity(0, -30), Solid(48, 8, one_way=True))
        ```
    """

    w: NonNegative
    h: NonNegative
    one_way: bool = False
    """Whether it stops only what falls onto its top."""
    # NaN until its first step, so that a new solid does not come from anywhere.
    last_x: float = math.nan
    last_y: float = math.nan


@stored_as("ecs.stock.bodies.Pushable")
class Pushable(Component):
    """Lets bodies push an entity that has a `Body` and a `Solid`, at up to this `speed`."""

    speed: NonNegative = 40.0
