"""The software renderer's full-screen passes: bloom, lights, vignette and hairlines."""

import numpy as np
import pygame

from ecs._util.arrays import Array
from ecs._util.colors import channels
from ecs.draw.cache import BoundedCache
from ecs.draw.items import Bloom, Hairlines, Lights, Vignette
from ecs.draw.software import compiled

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
    _blend_stretched(target, halo, pygame.BLEND_RGB_ADD, cache)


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
    _blend_stretched(target, small, pygame.BLEND_RGB_MULT, cache)


def draw_vignette(
    target: pygame.Surface, vignette: Vignette, cache: BoundedCache[pygame.Surface]
) -> None:
    size = _reduced(target, _LIGHT_WIDTH)
    is_compiled = _stretches_compiled(target, size)
    key = "vignette", vignette, target.size, is_compiled
    if (mask := cache.get(key)) is None:
        across, down = (np.linspace(-1, 1, n) ** 2 for n in size)
        depth = ((across[:, None] + down) / 2)[..., None] ** 1.5
        shades = 255 - depth * (255 - np.array(channels(vignette.color)))
        shades = np.rint(shades * channels(vignette.tint) / 255)
        small = pygame.Surface(shades.shape[:2], depth=32)
        pygame.surfarray.blit_array(small, shades.astype(np.uint8))
        height = small.height if is_compiled else target.height
        mask = cache.put(key, pygame.transform.smoothscale(small, (target.width, height)))
    _blend_stretched(target, mask, pygame.BLEND_RGB_MULT, cache)


def draw_hairlines(
    target: pygame.Surface, lines: Hairlines, magnify: float, cache: BoundedCache[pygame.Surface]
) -> None:
    """Lines are drawn apart and then added, so that they are no brighter where they cross."""
    placed = [np.clip(paths * magnify, -_FARTHEST, _FARTHEST) for paths in lines.paths]
    if _is_compiled(target):
        scratch = _scratch(target.size, cache, "kept clear")
        _trace(scratch, placed, channels(lines.color))
        compiled.move_lines(target, scratch, placed)
    else:
        scratch = _scratch(target.size, cache)
        pygame.surfarray.pixels2d(scratch).fill(0)  # unlike SDL's fill, it leaves it in the cache
        _trace(scratch, placed, channels(lines.color))
        target.blit(scratch, special_flags=pygame.BLEND_RGB_ADD)


def _trace(scratch: pygame.Surface, placed: list[Array], color: tuple[int, int, int]) -> None:
    for pixels in placed:
        # Smoothing costs ten times as much, and the level or upright ends of a path have no need.
        heads, tails = _straight_run(pixels), _straight_run(pixels[:, ::-1])
        last = pixels.shape[1] - 1
        bends = np.zeros((len(pixels), 4), np.int64)  # the first and last points of both runs
        bends[:, 1], bends[:, 3] = heads - 1, last
        bends[:, 2] = np.minimum(np.maximum(last + 1 - tails, heads), last)
        corners = np.rint(pixels[np.arange(len(pixels))[:, None], bends]).tolist()
        for path, (_, start, end, _) in enumerate(bends.tolist()):
            pygame.draw.line(scratch, color, *corners[path][:2])
            if start < last:
                pygame.draw.aalines(scratch, color, False, pixels[path, start : end + 1].tolist())
                pygame.draw.line(scratch, color, *corners[path][2:])


def _straight_run(paths: Array) -> Array:
    """How many points at the start of each path are level with its first, or else above it."""
    by_axis = paths.transpose(2, 0, 1).copy()  # numpy is slow on a last axis of two
    astray = abs(by_axis - by_axis[..., :1]) >= 0.4
    aligned = np.where(astray.any(axis=2), astray.argmax(axis=2), paths.shape[1])
    runs: Array = np.maximum(aligned[0], aligned[1])
    return runs


def _reduced(target: pygame.Surface, longest: int) -> tuple[int, int]:
    share = longest / max(target.size)
    return max(round(target.width * share), 2), max(round(target.height * share), 2)


def _blend_stretched(
    target: pygame.Surface, small: pygame.Surface, flags: int, cache: BoundedCache[pygame.Surface]
) -> None:
    if _stretches_compiled(target, small.size):
        strip = _resized(small, (target.width, small.height), cache)
        compiled.blend_stretched(target, strip, multiply=flags == pygame.BLEND_RGB_MULT)
    else:
        target.blit(_resized(small, target.size, cache), special_flags=flags)


def _is_compiled(target: pygame.Surface) -> bool:
    return compiled.can_draw_on(target) and target.get_clip().size == target.size


def _stretches_compiled(target: pygame.Surface, size: tuple[int, int]) -> bool:
    """The kernel only enlarges, and rounds as pygame's vector code does."""
    has_vectors = pygame.transform.get_smoothscale_backend() != "GENERIC"
    return size[1] < target.height and has_vectors and _is_compiled(target)


def _resized(
    small: pygame.Surface, size: tuple[int, int], cache: BoundedCache[pygame.Surface]
) -> pygame.Surface:
    if small.size == size:
        return small
    return pygame.transform.smoothscale(small, size, _scratch(size, cache))


def _scratch(
    size: tuple[int, int], cache: BoundedCache[pygame.Surface], use: str = "scratch"
) -> pygame.Surface:
    """A surface to work on, kept because a large one costs more to allocate than to fill."""
    return cache.get((use, size)) or cache.put((use, size), pygame.Surface(size, depth=32))
