"""The software renderer's full-screen passes: bloom, lights, vignette and hairlines."""

import numpy as np
import pygame

from ecs._util.arrays import Array
from ecs.draw.cache import BoundedCache
from ecs.draw.colors import channels
from ecs.draw.items import Bloom, Hairlines, Lights, Vignette

# Soft light needs few pixels: this many across, whatever the target's size.
_BLOOM_WIDTH, _LIGHT_WIDTH = 160, 80
_BLUR_RADIUS = 2
_FARTHEST = 100_000  # pixels; pygame walks the whole of a line, in view or not


def draw_bloom(target: pygame.Surface, bloom: Bloom, cache: BoundedCache[pygame.Surface]) -> None:
    size = _reduced(target, _BLOOM_WIDTH)
    sample = _scratch((3 * size[0], 3 * size[1]), cache)
    pygame.transform.scale(target, sample.size, sample)
    sample.fill([round(255 * bloom.threshold)] * 3, special_flags=pygame.BLEND_RGB_SUB)
    halo = pygame.transform.box_blur(pygame.transform.smoothscale(sample, size), _BLUR_RADIUS)
    halo.fill([round(255 * bloom.strength / 2)] * 3, special_flags=pygame.BLEND_RGB_MULT)
    halo.blit(halo.copy(), special_flags=pygame.BLEND_RGB_ADD)
    target.blit(_stretched(halo, target, cache), special_flags=pygame.BLEND_RGB_ADD)


def draw_lights(
    target: pygame.Surface, lights: Lights, magnify: float, cache: BoundedCache[pygame.Surface]
) -> None:
    width, height = _reduced(target, _LIGHT_WIDTH)
    x, y, radius = (
        (values * magnify).astype(np.float32)[:, None]
        for values in (lights.x, lights.y, lights.radius)
    )
    # A Gaussian is a column times a row, so all of the lights are one product of matrices.
    across = np.exp(-3 * ((np.linspace(0, target.width, width, dtype="f4") - x) / radius) ** 2)
    down = np.exp(-3 * ((np.linspace(0, target.height, height, dtype="f4") - y) / radius) ** 2)
    colors = (lights.color[:, None] >> [16, 8, 0] & 0xFF) * lights.strength[:, None]
    tinted = (down[:, :, None] * colors.astype(np.float32)[:, None]).reshape(len(x), height * 3)
    light = (across.T @ tinted).reshape(width, height, 3) + np.array(channels(lights.ambient), "f4")
    small = _scratch((width, height), cache)
    pygame.surfarray.blit_array(small, np.minimum(light, 255).astype(np.uint8))
    target.blit(_stretched(small, target, cache), special_flags=pygame.BLEND_RGB_MULT)


def draw_vignette(
    target: pygame.Surface, vignette: Vignette, cache: BoundedCache[pygame.Surface]
) -> None:
    key = "vignette", vignette.color, target.size
    if (mask := cache.get(key)) is None:
        across, down = (np.linspace(-1, 1, n) ** 2 for n in _reduced(target, _LIGHT_WIDTH))
        depth = ((across[:, None] + down) / 2)[..., None] ** 1.5
        shades = np.rint(255 - depth * (255 - np.array(channels(vignette.color))))
        small = pygame.Surface(shades.shape[:2], depth=32)
        pygame.surfarray.blit_array(small, shades.astype(np.uint8))
        mask = cache.put(key, pygame.transform.smoothscale(small, target.size))
    target.blit(mask, special_flags=pygame.BLEND_RGB_MULT)


def draw_hairlines(
    target: pygame.Surface, lines: Hairlines, magnify: float, cache: BoundedCache[pygame.Surface]
) -> None:
    scratch, color = _scratch(target.size, cache), channels(lines.color)
    pygame.surfarray.pixels2d(scratch).fill(0)  # which, unlike SDL's fill, leaves it in the cache
    for paths in lines.paths:
        pixels = np.clip(paths * magnify, -_FARTHEST, _FARTHEST)
        # Smoothing costs ten times as much, and the level or upright ends of a path have no need.
        heads, tails = _straight_run(pixels), _straight_run(pixels[:, ::-1])
        for path, head, tail in zip(pixels, heads, tails, strict=True):
            pygame.draw.line(scratch, color, _nearest(path, 0), _nearest(path, head - 1))
            if head < len(path):
                bent = path[head - 1 : max(len(path) - tail, head) + 1]
                pygame.draw.aalines(scratch, color, False, bent.tolist())
                pygame.draw.line(scratch, color, _nearest(bent, -1), _nearest(path, -1))
    target.blit(scratch, special_flags=pygame.BLEND_RGB_ADD)


def _straight_run(paths: Array) -> list[int]:
    """How many points at the start of each path are level with its first, or else above it."""
    by_axis = paths.transpose(2, 0, 1).copy()  # numpy is slow on a last axis of two
    astray = abs(by_axis - by_axis[..., :1]) >= 0.4
    aligned = np.where(astray.any(axis=2), astray.argmax(axis=2), paths.shape[1])
    runs: list[int] = aligned.max(axis=0).tolist()
    return runs


def _nearest(path: Array, point: int) -> tuple[int, int]:
    return round(path.item(point, 0)), round(path.item(point, 1))


def _reduced(target: pygame.Surface, longest: int) -> tuple[int, int]:
    share = longest / max(target.size)
    return max(round(target.width * share), 2), max(round(target.height * share), 2)


def _stretched(
    small: pygame.Surface, target: pygame.Surface, cache: BoundedCache[pygame.Surface]
) -> pygame.Surface:
    if small.size == target.size:
        return small
    return pygame.transform.smoothscale(small, target.size, _scratch(target.size, cache))


def _scratch(size: tuple[int, int], cache: BoundedCache[pygame.Surface]) -> pygame.Surface:
    """A surface to work on, kept because a large one costs more to allocate than to fill."""
    key = "scratch", size
    return cache.get(key) or cache.put(key, pygame.Surface(size, depth=32))
