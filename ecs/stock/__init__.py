"""The components and systems that any 2D game wants."""

from ecs.stock.bodies.components import Body, Solid
from ecs.stock.bodies.plugin import BodyPlugin, move_bodies
from ecs.stock.camera import CameraBounds, CameraPlugin, CameraTarget
from ecs.stock.collision import Collider, Collisions, detect_collisions
from ecs.stock.lifetime import Lifetime, expire
from ecs.stock.motion import Velocity, advance, move
from ecs.stock.parallax import Parallax
from ecs.stock.plugins import (
    CollisionPlugin,
    LifetimePlugin,
    MotionPlugin,
    ScreenEffectsPlugin,
    SpritePlugin,
    StockPlugins,
)
from ecs.stock.screen_effects import Flash, Invert, ScreenEffects, Shake, flash_screen, shake_camera
from ecs.stock.sprite import (
    Sprite,
    draw_sprites,
    drawn_position,
    pack_atlas,
    remember_poses,
    teleport,
)
from ecs.stock.transform import LocalTransform, TransformPlugin
from ecs.world.position import Position

__all__ = [
    "Body",
    "BodyPlugin",
    "CameraBounds",
    "CameraPlugin",
    "CameraTarget",
    "Collider",
    "CollisionPlugin",
    "Collisions",
    "Flash",
    "Invert",
    "Lifetime",
    "LifetimePlugin",
    "LocalTransform",
    "MotionPlugin",
    "Parallax",
    "Position",
    "ScreenEffects",
    "ScreenEffectsPlugin",
    "Shake",
    "Solid",
    "Sprite",
    "SpritePlugin",
    "StockPlugins",
    "TransformPlugin",
    "Velocity",
    "advance",
    "detect_collisions",
    "draw_sprites",
    "drawn_position",
    "expire",
    "flash_screen",
    "move",
    "move_bodies",
    "pack_atlas",
    "remember_poses",
    "shake_camera",
    "teleport",
]
