"""The stock systems as plugins, which take their places around the game's own systems."""

from ecs.app import Plugin, Scene
from ecs.stock.animation import AnimationPlugin
from ecs.stock.bodies.plugin import BodyPlugin
from ecs.stock.camera import CameraPlugin
from ecs.stock.chase import ChasePlugin
from ecs.stock.collision import detect_collisions
from ecs.stock.invulnerable import InvulnerablePlugin
from ecs.stock.lifetime import expire
from ecs.stock.motion import move
from ecs.stock.screen_effects import ScreenEffects, flash_screen, shake_camera
from ecs.stock.sequence import SequencePlugin
from ecs.stock.sprite import draw_sprites, pack_atlas, remember_poses
from ecs.stock.transform import TransformPlugin
from ecs.stock.triggers import TriggerPlugin

# Priorities. A game's systems are at 0, where they see each pose noted and set the velocities
# that the step then acts on.
_FIRST = 1000
_COLLISIONS, _MOTION, _LIFETIMES = -1000, -1001, -1100


class SpritePlugin(Plugin):
    """Draws each `Sprite`, interpolated between the last two steps."""

    def build(self, scene: Scene) -> None:
        scene.add_system(remember_poses, priority=_FIRST)
        scene.add_systems(pack_atlas, draw_sprites)


class CollisionPlugin(Plugin):
    """Sweeps each `Collider` along this step's motion, and sends `Collisions`."""

    def build(self, scene: Scene) -> None:
        scene.add_system(detect_collisions, priority=_COLLISIONS)


class MotionPlugin(Plugin):
    """Moves each entity by its `Velocity`, after the game's own fixed systems."""

    def build(self, scene: Scene) -> None:
        scene.add_system(move, priority=_MOTION)


class LifetimePlugin(Plugin):
    """Despawns each entity whose `Lifetime` has run out, last in the step."""

    def build(self, scene: Scene) -> None:
        scene.add_system(expire, priority=_LIFETIMES)


class ScreenEffectsPlugin(Plugin):
    """Shows each `Shake`, `Flash` and `Invert`. It adds a `ScreenEffects` if there is none."""

    def build(self, scene: Scene) -> None:
        if scene.world.try_resource(ScreenEffects) is None:
            scene.world.add_resource(ScreenEffects())
        scene.add_system(shake_camera, priority=_FIRST)
        scene.add_system(flash_screen)


class StockPlugins(Plugin):
    """Every stock plugin that the scene does not have yet.

    Example:
        ```python
        from ecs import App, Position, Scene, StockPlugins, Velocity

        app, scene = App(), Scene()
        scene.add_plugin(StockPlugins())
        ship = scene.world.spawn(Position(), Velocity(x=60))
        app.push(scene)
        app.step_once()
        assert scene.world.get(ship, Position).x == 1
        ```
    """

    def build(self, scene: Scene) -> None:
        for kind in (
            SpritePlugin,
            InvulnerablePlugin,
            ChasePlugin,
            SequencePlugin,
            CollisionPlugin,
            MotionPlugin,
            BodyPlugin,
            TransformPlugin,
            TriggerPlugin,
            AnimationPlugin,
            LifetimePlugin,
            CameraPlugin,
            ScreenEffectsPlugin,
        ):
            if not any(isinstance(plugin, kind) for plugin in scene.plugins):
                scene.add_plugin(kind())
