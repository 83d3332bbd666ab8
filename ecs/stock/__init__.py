"""The components and systems that any 2D game wants."""

from ecs.stock.animation import (
    Animation,
    AnimationEvent,
    AnimationFinished,
    AnimationPlugin,
    Clip,
    SpriteSheet,
    animate,
    show_animations,
)
from ecs.stock.bodies.components import Body, Pushable, Solid
from ecs.stock.bodies.plugin import BodyPlugin, move_bodies
from ecs.stock.camera import CameraBounds, CameraPlugin, CameraTarget
from ecs.stock.chase import ChasePlugin, Chaser, ChaseTarget
from ecs.stock.collision import Collider, Collisions, detect_collisions
from ecs.stock.facing import Facing
from ecs.stock.health import Health, Hurt, hurt
from ecs.stock.invulnerable import Invulnerable, InvulnerablePlugin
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
from ecs.stock.rays import RayHit, RayHits, raycast, raycast_batch
from ecs.stock.screen_effects import Flash, Invert, ScreenEffects, Shake, flash_screen, shake_camera
from ecs.stock.sequence import (
    Add,
    Call,
    Despawn,
    Remove,
    Repeat,
    Send,
    Sequence,
    SequenceFinished,
    SequencePlugin,
    Together,
    TweenBy,
    TweenTo,
    Wait,
    WaitForPress,
    WaitUntil,
    run_raw_sequences,
    run_sequences,
)
from ecs.stock.sprite import Sprite, draw_sprites, drawn_position, pack_atlas, remember_poses
from ecs.stock.teleporting import teleport
from ecs.stock.transform import LocalTransform, TransformPlugin
from ecs.stock.triggers import (
    Trigger,
    TriggerEntered,
    TriggerLeft,
    TriggerPlugin,
    detect_triggers,
    entities_inside,
)
from ecs.world.position import Position

__all__ = [
    "Add",
    "Animation",
    "AnimationEvent",
    "AnimationFinished",
    "AnimationPlugin",
    "Body",
    "BodyPlugin",
    "Call",
    "CameraBounds",
    "CameraPlugin",
    "CameraTarget",
    "ChasePlugin",
    "ChaseTarget",
    "Chaser",
    "Clip",
    "Collider",
    "CollisionPlugin",
    "Collisions",
    "Despawn",
    "Facing",
    "Flash",
    "Health",
    "Hurt",
    "Invert",
    "Invulnerable",
    "InvulnerablePlugin",
    "Lifetime",
    "LifetimePlugin",
    "LocalTransform",
    "MotionPlugin",
    "Parallax",
    "Position",
    "Pushable",
    "RayHit",
    "RayHits",
    "Remove",
    "Repeat",
    "ScreenEffects",
    "ScreenEffectsPlugin",
    "Send",
    "Sequence",
    "SequenceFinished",
    "SequencePlugin",
    "Shake",
    "Solid",
    "Sprite",
    "SpritePlugin",
    "SpriteSheet",
    "StockPlugins",
    "Together",
    "TransformPlugin",
    "Trigger",
    "TriggerEntered",
    "TriggerLeft",
    "TriggerPlugin",
    "TweenBy",
    "TweenTo",
    "Velocity",
    "Wait",
    "WaitForPress",
    "WaitUntil",
    "advance",
    "animate",
    "detect_collisions",
    "detect_triggers",
    "draw_sprites",
    "drawn_position",
    "entities_inside",
    "expire",
    "flash_screen",
    "hurt",
    "move",
    "move_bodies",
    "pack_atlas",
    "raycast",
    "raycast_batch",
    "remember_poses",
    "run_raw_sequences",
    "run_sequences",
    "shake_camera",
    "show_animations",
    "teleport",
]
