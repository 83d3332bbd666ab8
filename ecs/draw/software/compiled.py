"""Hands surfaces to numba's blitter. Call these only where `can_draw_on` is true."""

import functools
from importlib import import_module
from typing import Any

import numpy as np
import pygame

from ecs._util.arrays import Array
from ecs.kernels.switch import use_kernels

_BGR_MASKS = 0xFF0000, 0x00FF00, 0x0000FF

_pixels = pygame.surfarray.pixels2d


def can_draw_on(target: pygame.Surface) -> bool:
    """Whether kernels are in use, and the target's bytes are in a variant's order, as is usual."""
    return use_kernels() and target.get_bytesize() == 4 and target.get_masks()[:3] == _BGR_MASKS


def blend_stretched(target: pygame.Surface, strip: pygame.Surface, *, multiply: bool) -> None:
    """Multiply by, or add, a `strip` of the target's width, stretched to its height."""
    kernels("pass_kernels").blend_stretched(*map(_pixels, (target, strip)), multiply)


def move_lines(target: pygame.Surface, lines: pygame.Surface, placed: list[Array]) -> None:
    """Add what is drawn on `lines` along these arrays of paths, and leave `lines` clear."""
    passes = kernels("pass_kernels")
    marked = np.zeros((-(-target.height // passes.TILE), -(-target.width // passes.TILE)), bool)
    for paths in placed:
        passes.mark_tiles(marked, paths)
    passes.move_tiles(_pixels(target), _pixels(lines), marked)


@functools.cache
def kernels(name: str) -> Any:
    """A module of the blitter. The first call imports it."""
    return import_module(f"ecs.draw.blitter.{name}")
