"""The components and systems that any 2D game wants."""

from ecs.position import Position
from ecs.stock.collision import Collider, Collisions, detect_collisions
from ecs.stock.lifetime import Lifetime, expire
from ecs.stock.motion import Velocity, advance, move
from ecs.stock.screen import Flash, Invert, ScreenEffects, Shake, flash_screen, shake_camera
from ecs.stock.sprite import (
    Sprite,
    draw_sprites,
    drawn_position,
    pack_atlas,
    remember_poses,
    teleport,
)

__all__ = [
    "Collider",
    "Collisions",
    "Flash",
    "Invert",
    "Lifetime",
    "Position",
    "ScreenEffects",
    "Shake",
    "Sprite",
    "Velocity",
    "advance",
    "detect_collisions",
    "draw_sprites",
    "drawn_position",
    "expire",
    "flash_screen",
    "move",
    "pack_atlas",
    "remember_poses",
    "shake_camera",
    "teleport",
]
