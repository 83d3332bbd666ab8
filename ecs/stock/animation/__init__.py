"""Sprite sheets, and the clips that entities play from them."""

from ecs.stock.animation.animation import Animation, AnimationEvent, AnimationFinished
from ecs.stock.animation.clip import Clip
from ecs.stock.animation.playing import animate, show_animations
from ecs.stock.animation.plugin import AnimationPlugin
from ecs.stock.animation.sheet import SpriteSheet

__all__ = [
    "Animation",
    "AnimationEvent",
    "AnimationFinished",
    "AnimationPlugin",
    "Clip",
    "SpriteSheet",
    "animate",
    "show_animations",
]
