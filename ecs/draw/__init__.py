"""Drawing: systems record arrays on a `Canvas`, and a renderer turns them into pixels."""

import os

# Wherever pygame is first imported, its greeting would land in the program's own output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from ecs._util.colors import Color
from ecs.draw.camera import Camera
from ecs.draw.canvas import Canvas
from ecs.draw.emitter import Emitter
from ecs.draw.font import Font
from ecs.draw.image import Image
from ecs.draw.items import Anchor, Blend
from ecs.draw.letterbox import Letterbox
from ecs.draw.particles import ParticlePool
from ecs.draw.ribbon import Ribbon

__all__ = [
    "Anchor",
    "Blend",
    "Camera",
    "Canvas",
    "Color",
    "Emitter",
    "Font",
    "Image",
    "Letterbox",
    "ParticlePool",
    "Ribbon",
]
