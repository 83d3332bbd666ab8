"""20,000 small translucent sprites, as arrays for a canvas and as a `pygame.sprite.Group`."""

import numpy as np
import pygame

from ecs.draw import Camera, Canvas, Image

SIZE, COUNT, SIDE = (1280, 720), 20_000, 8
BACKGROUND = 0x101018
COLORS = (255, 90, 60), (80, 220, 255), (255, 220, 90), (170, 120, 255)
# In levels of 255. The Group blends straight alpha and we blend premultiplied, which rounds apart.
ROUNDING = 4


def soft_disc(color):
    """Opaque in the middle, clear in the corners, and translucent between."""
    offsets = np.arange(SIDE) + 0.5 - SIDE / 2
    coverage = np.clip((SIDE / 2 + 0.5 - np.hypot(offsets, offsets[:, None])) / 2, 0, 1)
    pixels = np.empty((SIDE, SIDE, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = color, np.rint(coverage * 255)
    return Image(f"disc {color}", pixels)


class Swarm:
    """Sprites scattered on whole pixels. All are in view, some of them cut by an edge."""

    def __init__(self, count=COUNT):
        random = np.random.default_rng(0)
        self.images = tuple(map(soft_disc, COLORS))
        self.index = random.integers(len(COLORS), size=count)
        self.x, self.y = (random.integers(side, size=count).astype(float) for side in SIZE)
        self.canvas = Canvas(SIZE, BACKGROUND)

    def record(self, drift=0.0):
        """Our frame, ready for a renderer, with the camera `drift` pixels off centre."""
        self.canvas.clear()
        self.canvas.begin_scene(Camera(SIZE[0] / 2 + drift, SIZE[1] / 2))
        self.canvas.sprites(self.images, self.index, self.x, self.y)
        return self.canvas


class PygameSwarm:
    """The same picture from a `Group`, whose sprites share surfaces in the fastest format."""

    def __init__(self, swarm):
        self.surface = pygame.Surface(SIZE, depth=32)
        self.group = pygame.sprite.Group()
        surfaces = [_converted(image) for image in swarm.images]
        for index, x, y in zip(swarm.index, swarm.x, swarm.y, strict=True):
            sprite = pygame.sprite.Sprite(self.group)
            sprite.image = surfaces[index]
            sprite.rect = sprite.image.get_rect(center=(int(x), int(y)))

    def draw(self):
        # As we clear ours. `surface.fill` would leave the sprites waiting on memory.
        pygame.surfarray.pixels2d(self.surface).fill(BACKGROUND)
        self.group.draw(self.surface)

    def assert_draws(self, picture):
        self.draw()
        ours, theirs = map(pygame.surfarray.array3d, (picture, self.surface))
        assert abs(ours.astype(int) - theirs).max() <= ROUNDING


def _converted(image):
    """What `convert_alpha` gives, without its need for a window."""
    loaded = pygame.image.frombytes(image.pixels.tobytes(), (SIDE, SIDE), "RGBA")
    return loaded.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
