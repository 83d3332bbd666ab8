"""A surface of each kind that pygame can blit, and pygame's own picture of it."""

import numpy as np
import pygame

from tests.virtual_display import rgb

BACKGROUND = 0x204060


def _noise(flags=0, depth=32):
    pixels = np.random.default_rng(1).integers(0, 256, (12, 17, 4), np.uint8)
    pixels[:4, :4] = 255, 0, 255, 255
    if flags:
        return pygame.image.frombytes(pixels.tobytes(), (17, 12), "RGBA")
    surface = pygame.Surface((17, 12), depth=depth)
    surface.blit(pygame.image.frombytes(pixels[..., :3].tobytes(), (17, 12), "RGB"))
    return surface


def _with(surface, key=None, alpha=None):
    if key:
        surface.set_colorkey(key)
    if alpha is not None:
        surface.set_alpha(alpha)
    return surface


KINDS = {
    "opaque": _noise,
    "24 bits": lambda: _noise(depth=24),
    "alpha": lambda: _noise(pygame.SRCALPHA),
    "colour key": lambda: _with(_noise(), "magenta"),
    "palette with a key": lambda: _with(_noise(depth=8), "magenta"),
    "own alpha": lambda: _with(_noise(), alpha=100),
    "own alpha and a key": lambda: _with(_noise(), "magenta", 100),
    "both alphas": lambda: _with(_noise(pygame.SRCALPHA), alpha=100),
    "subsurface": lambda: _noise(pygame.SRCALPHA).subsurface(2, 1, 9, 7),
}


def blitted(surface, at, size=(40, 30), flags=0):
    target = pygame.Surface(size, depth=32)
    target.fill(BACKGROUND)
    target.blit(surface, at, special_flags=flags)
    return rgb(target)
