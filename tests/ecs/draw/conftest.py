import numpy as np
import pygame
import pytest

from ecs.draw import Camera, Canvas, Image
from ecs.draw.software import SoftwareRenderer


class Picture:
    """A rendered frame, whose `colors[x, y]` are 0xRRGGBB."""

    def __init__(self, canvas, magnify=1, renderer=None):
        surface = pygame.Surface([round(n * magnify) for n in canvas.size], depth=32)
        (renderer or SoftwareRenderer()).render(canvas, surface)
        self.rgb = pygame.surfarray.array3d(surface).astype(int)
        self.colors = self.rgb @ [1 << 16, 1 << 8, 1]

    @property
    def box(self):
        """The left, top, right and bottom of all that is more than half lit."""
        xs, ys = np.nonzero(self.rgb.max(2) > 127)
        return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1

    @property
    def centre(self):
        light = self.rgb.sum(2)
        return tuple(((at + 0.5) * light).sum() / light.sum() for at in np.indices(light.shape))


@pytest.fixture
def picture():
    return Picture


@pytest.fixture
def canvas():
    """A 100 by 100 canvas on which world and screen coordinates agree."""
    canvas = Canvas((100, 100))
    canvas.begin_scene(Camera(50, 50), 1.0)
    return canvas


@pytest.fixture
def block():
    def make(w=10, h=10, rgba=(255, 255, 255, 255), density=1.0):
        return Image("block", np.full((h, w, 4), rgba, np.uint8), density)

    return make
