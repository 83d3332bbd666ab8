"""The components and systems that any 2D game wants."""

from ecs.stock.collision import Collider, Collisions, detect_collisions
from ecs.stock.lifetime import Lifetime, expire
from ecs.stock.motion import Position, Velocity, move
from ecs.stock.sprite import Sprite, draw_sprites, drawn_position, remember_poses, teleport

__all__ = [
    "Collider",
    "Collisions",
    "Lifetime",
    "Position",
    "Sprite",
    "Velocity",
    "detect_collisions",
    "draw_sprites",
    "drawn_position",
    "expire",
    "move",
    "remember_poses",
    "teleport",
]
