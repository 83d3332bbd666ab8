"""Copies of the user's pygame surfaces, in the one format that both renderers take."""

import math

import pygame

from ecs.draw.items import Pixels

_BGRA_MASKS = 0xFF0000, 0x00FF00, 0x0000FF, 0xFF000000


def check_surface(surface: object) -> None:
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame.Surface, not {surface!r}")


def flattened(
    surface: pygame.Surface, area: pygame.Rect, opacity: float = 1.0, *, premultiplied: bool = False
) -> pygame.Surface:
    """A copy of the area, whose alpha includes the colour key and the surface's own alpha."""
    copy = pygame.Surface(area.size, pygame.SRCALPHA, 32, _BGRA_MASKS)
    part = surface.subsurface(area)
    # A blit on a clear surface copies exactly, unless the source has an alpha of its own.
    own_alpha = surface.get_alpha()
    if own_alpha not in (None, 255):
        part.set_alpha(255)
    copy.blit(part)
    if (alpha := round(opacity * (255 if own_alpha is None else own_alpha))) < 255:
        color = alpha if premultiplied else 255
        copy.fill((color, color, color, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def visible_pixels(
    surface: pygame.Surface,
    corner: tuple[float, float],
    zoom: float,
    view: tuple[int, int],
    opacity: float,
    *,
    premultiplied: bool,
    sharp: bool,
) -> Pixels | None:
    """Only what is in view is copied, so a whole level's surface costs no more than a screen's."""
    check_surface(surface)
    (left, width, x, w), (top, height, y, h) = (
        _visible_span(*each, zoom) for each in zip(corner, surface.size, view, strict=True)
    )
    if width <= 0 or height <= 0 or opacity <= 0:
        return None
    area = pygame.Rect(left, top, width, height)
    copy = flattened(surface, area, opacity, premultiplied=premultiplied)
    return Pixels(copy if premultiplied else copy.premul_alpha(), x, y, w, h, sharp)


def _visible_span(
    start: float, count: int, view: int, zoom: float
) -> tuple[int, int, float, float]:
    """Along one axis: the first pixel in view and how many, then where they start and how far."""
    first = math.floor(min(max(-start / zoom, 0), count))
    end = math.ceil(min(max((view - start) / zoom, 0), count))
    # A pixel that is larger than the view is cut short, or scaling it would fill the memory.
    low, high = max(start + first * zoom, -view), min(start + end * zoom, 2 * view)
    return first, end - first, low, high - low
