"""A camera that follows an entity, within bounds."""

from dataclasses import dataclass

from ecs import math
from ecs._util.checks import finite, positive
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.schedule import Phase
from ecs.stock.parallax import Parallax, draw_parallax
from ecs.stock.sprite import drawn_position, give_sprites
from ecs.stock.watching import prepare_each
from ecs.time import Clock
from ecs.world import Component, NonNegative, World, presentation
from ecs.world.position import Position

# A smoothed camera rests this short of its goal. Pixel art rounds a sprite differently once the
# camera is exactly on it, so the target could otherwise hop a pixel long after it had stopped.
_NEAR_ENOUGH = 1e-3


@stored_as("ecs.stock.camera.CameraTarget")
@presentation
class CameraTarget(Component):
    """The camera follows this entity, or a point at an `offset_` from it.

    The camera stays still while the target is in a dead zone of `dead_w` by `dead_h` at the centre
    of the view. `smoothing` is how many seconds it lags behind. Of several targets it follows the
    one of highest `priority`, and then the newest.

    Example:
        ```python
        from ecs import CameraPlugin, CameraTarget, Position, Scene
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(CameraPlugin())
        scene.world.spawn(Position(300, 40), CameraTarget(dead_w=32, smoothing=0.1))
        Harness(scene).frames()
        assert (scene.camera.x, scene.camera.y) == (300, 40)
        ```
    """

    dead_w: NonNegative = 0.0
    dead_h: NonNegative = 0.0
    smoothing: NonNegative = 0.0
    offset_x: float = 0.0
    offset_y: float = 0.0
    priority: int = 0


@stored_as("ecs.stock.camera.CameraBounds")
@dataclass(frozen=True, slots=True)
class CameraBounds:
    """A resource: the view stays inside this rectangle, or is centred on one that is smaller."""

    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        for low, high in (("left", "right"), ("top", "bottom")):
            if finite(low, getattr(self, low)) > finite(high, getattr(self, high)):
                raise ValueError(f"{low} must not be more than {high}, as it is in {self}")


@presentation
@dataclass(slots=True)
class _Followed:
    """The last frame's target. It is not rewound, so the camera glides back."""

    entity: int
    x: float
    y: float


@system(clock=Clock.RAW, phase=Phase.RENDER)
def follow_target(tick: Tick) -> None:
    """Move the camera after its `CameraTarget`, and keep it in any `CameraBounds`."""
    world, camera = tick.world, tick.camera
    width, height = (side / positive("the camera's zoom", camera.zoom) for side in tick.canvas.size)
    if world.count(CameraTarget):
        _follow(tick, max(width, height))
    if bounds := world.try_resource(CameraBounds):
        camera.x = kept_inside(camera.x, width, bounds.left, bounds.right)
        camera.y = kept_inside(camera.y, height, bounds.top, bounds.bottom)


def cut_camera(world: World) -> None:
    """Have the next frame start on the target, with no pan."""
    world.remove_resource(_Followed)


class CameraPlugin(Plugin):
    """Moves the camera before anything draws, and draws each `Parallax`.

    A target or a `Parallax` that has no `Sprite` gets a blank one, so that it is interpolated.
    """

    def build(self, scene: Scene) -> None:
        scene.add_system(follow_target, priority=1001)  # before the shake
        scene.add_system(draw_parallax)
        for kind in CameraTarget, Parallax:
            prepare_each(scene.world, kind, give_sprites)


def _follow(tick: Tick, view: float) -> None:
    world, camera = tick.world, tick.camera
    _, entity = max((target.priority, entity) for entity, (target,) in world.each(CameraTarget))
    if not world.has(entity, Position):
        raise ValueError(f"entity {entity} is the CameraTarget, but has no Position to follow")
    target, (x, y) = world.get(entity, CameraTarget), drawn_position(tick, entity)
    before = world.try_resource(_Followed)
    world.add_resource(_Followed(entity, x, y))
    dx, dy = (x - before.x, y - before.y) if before and before.entity == entity else (0, 0)
    x, y = x + target.offset_x, y + target.offset_y
    if before is None or max(abs(dx), abs(dy)) > view / 2:
        camera.x, camera.y = x, y
        return
    lag, back = _smoothed(tick.dt, target.smoothing)
    camera.x = _approach(camera.x, x - dx * back, target.dead_w / 2, lag)
    camera.y = _approach(camera.y, y - dy * back, target.dead_h / 2, lag)


def _smoothed(dt: float, smoothing: float) -> tuple[float, float]:
    """The share of the gap that a frame leaves, and how far back along the target's move to aim.

    The target was on its way all through the frame. Aiming at where it ended would make the lag
    depend on the frame's length, and so wobble.
    """
    if not smoothing:
        return 0.0, 0.0
    lag = math.exp(-dt / smoothing)
    return lag, smoothing / dt - lag / (1 - lag) if lag < 0.9999 else 0.5


def _approach(camera: float, target: float, slack: float, lag: float) -> float:
    goal = min(max(camera, target - slack), target + slack)
    return camera if lag and abs(camera - goal) < _NEAR_ENOUGH else goal + (camera - goal) * lag


def kept_inside(centre: float, view: float, low: float, high: float) -> float:
    """Along one axis, the nearest centre from which the view is between the bounds."""
    if view >= high - low:
        return (low + high) / 2
    return min(max(centre, low + view / 2), high - view / 2)
