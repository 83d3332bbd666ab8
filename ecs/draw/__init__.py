"""Drawing: systems record arrays on a `Canvas`, and a `Renderer` turns them into pixels."""

from ecs.draw.camera import Camera
from ecs.draw.canvas import Canvas
from ecs.draw.emitter import Emitter
from ecs.draw.image import Image
from ecs.draw.items import Anchor, Blend
from ecs.draw.particles import ParticlePool
from ecs.draw.renderer import Renderer

__all__ = ["Anchor", "Blend", "Camera", "Canvas", "Emitter", "Image", "ParticlePool", "Renderer"]
