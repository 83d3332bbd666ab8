"""Shapes for the software back end."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np
import pygame

from ecs._util.colors import channels
from ecs.draw.cache import BoundedCache
from ecs.draw.items import Circle, Polygon, Rect

Point: TypeAlias = tuple[float, float]

# Up to this width in pixels, snapping a line's corners to whole pixels would show.
_WIDEST_HAIRLINES = 6
_LARGEST_STAMP = 2**17  # pixels
_WEDGE_POINTS = 65


def draw_rect(
    target: pygame.Surface, rect: Rect, magnify: float, cache: BoundedCache[pygame.Surface]
) -> None:
    """Draw on whole pixels. A small one with corners or an outline is cached whole."""
    left, top = round(rect.x * magnify), round(rect.y * magnify)
    right = max(left + 1, round((rect.x + rect.w) * magnify))
    bottom = max(top + 1, round((rect.y + rect.h) * magnify))
    half = min(right - left, bottom - top) // 2
    radius = max(0, min(round(rect.corner * magnify), half, max(target.size)))
    width = max(1, round(rect.width * magnify))
    if rect.width <= 0 or width > half:
        width = 0
    size = right - left, bottom - top
    if not (radius or width) or size[0] * size[1] > _LARGEST_STAMP:
        _draw_bands(
            target, (left, top, right, bottom), radius, width, rect.color, rect.opacity, cache
        )
    elif -size[0] < left < target.width and -size[1] < top < target.height:
        key = "rect", size, radius, width, rect.color
        if (stamp := cache.get(key)) is None:
            stamp = cache.put(key, pygame.Surface(size, pygame.SRCALPHA))
            _draw_bands(stamp, (0, 0, *size), radius, width, rect.color, 1, cache)
        stamp.set_alpha(round(rect.opacity * 255))
        target.blit(stamp, (left, top))


def _draw_bands(
    target: pygame.Surface,
    box: tuple[int, int, int, int],
    radius: int,
    width: int,
    color: int,
    opacity: float,
    cache: BoundedCache[pygame.Surface],
) -> None:
    """A rectangle as bands and corners that never overlap. A `width` of 0 fills it."""
    (left, top, right, bottom), outlined = box, width > 0
    # Each corner is a square of this side. The bands lie between them.
    inset = max(radius, width) if outlined else radius
    thickness = width if outlined else inset
    bands = [
        (left + inset, top, right - inset, top + thickness),
        (left + inset, bottom - thickness, right - inset, bottom),
        (left, top + inset, left + width if outlined else right, bottom - inset),
    ]
    if outlined:
        bands.append((right - width, top + inset, right, bottom - inset))
    for band in bands:
        _fill(target, _clipped_box(target, *band), color, opacity)
    if not inset:
        return

    key = "corners", inset, radius, thickness, color
    corners = cache.get(key) or cache.put(key, _corners(*key[1:]))
    corners.set_alpha(round(opacity * 255))
    for x, from_x in ((left, 0), (right - inset, inset)):
        for y, from_y in ((top, 0), (bottom - inset, inset)):
            if -inset < x < target.width and -inset < y < target.height:
                target.blit(corners, (x, y), (from_x, from_y, inset, inset))


def draw_circle(target: pygame.Surface, circle: Circle, magnify: float) -> None:
    """Draw an antialiased disc or ring."""
    x, y, radius = circle.x * magnify, circle.y * magnify, max(1.0, circle.radius * magnify)
    width = max(1, round(circle.width * magnify)) if circle.width > 0 else 0
    reach = radius + 2
    box = _clipped_box(target, x - reach, y - reach, x + reach, y + reach)
    with _translucent(target, box, circle.opacity):
        _draw_ring(target, channels(circle.color), (x, y), round(radius), width)


def draw_polygon(target: pygame.Surface, polygon: Polygon, magnify: float) -> None:
    """Draw an antialiased polygon, outline or line."""
    # pygame puts whole coordinates at the centres of pixels.
    points: list[Point] = (polygon.points * magnify - 0.5).tolist()
    width = polygon.width * magnify
    xs, ys = zip(*points, strict=True)
    reach = width / 2 + 2
    box = _clipped_box(target, min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach)
    color = channels(polygon.color)
    is_line = len(points) == 2
    with _translucent(target, box, polygon.opacity):
        if width <= 0 and not is_line:
            _fill_polygon(target, color, points)
            return
        for start, end in [points] if is_line else _edges(points):
            _draw_line(target, color, start, end, width)
            if width >= 3 and not is_line and box.collidepoint(start):
                _draw_ring(target, color, start, (width - 1) / 2, 0)


def _clipped_box(
    target: pygame.Surface, left: float, top: float, right: float, bottom: float
) -> pygame.Rect:
    """The part of a box on the target. It is cut before it can overflow pygame's integers."""
    width, height = target.size
    left, right = min(max(left, 0), width), min(max(right, 0), width)
    top, bottom = min(max(top, 0), height), min(max(bottom, 0), height)
    return pygame.Rect(left, top, math.ceil(right) - int(left), math.ceil(bottom) - int(top))


def _fill(target: pygame.Surface, box: pygame.Rect, color: int, opacity: float) -> None:
    if box.width <= 0 or box.height <= 0:
        return
    if opacity >= 1:
        target.fill(channels(color), box)
        return
    # Two fills in place are faster than blitting a translucent surface.
    target.fill([round(255 * (1 - opacity))] * 3, box, pygame.BLEND_RGB_MULT)
    if color:
        target.fill([round(c * opacity) for c in channels(color)], box, pygame.BLEND_RGB_ADD)


def _corners(inset: int, radius: int, thickness: int, color: int) -> pygame.Surface:
    """Four antialiased corners, as the quarters of one square."""
    beyond = np.maximum(abs(np.arange(2 * inset) + 0.5 - inset) - (inset - radius), 0)
    distance = np.hypot(beyond, beyond[:, None])
    coverage = np.where(distance > 0, np.clip(radius - distance + 0.5, 0, 1), 1)
    if thickness < radius:
        coverage -= np.clip(radius - thickness - distance + 0.5, 0, 1)
    surface = pygame.Surface((2 * inset, 2 * inset), pygame.SRCALPHA)
    surface.fill(channels(color))
    pygame.surfarray.pixels_alpha(surface)[:] = np.rint(coverage * 255)
    return surface


@contextmanager
def _translucent(target: pygame.Surface, box: pygame.Rect, opacity: float) -> Iterator[None]:
    """Fade what is drawn in `box` as one piece, by laying what was there back over it."""
    before = target.subsurface(box).copy() if opacity < 1 else None
    yield
    if before is not None:
        before.set_alpha(round(255 * (1 - opacity)))
        target.blit(before, box)


def _edges(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(points, points[1:] + points[:1], strict=True)


def _draw_ring(
    target: pygame.Surface, color: tuple[int, int, int], centre: Point, radius: float, width: int
) -> None:
    """pygame walks the whole rim, so of a giant only the wedge that faces the view is drawn."""
    corner = math.hypot(*target.size) / 2 + 4
    if radius <= 4 * corner:
        pygame.draw.aacircle(target, color, centre, radius, width)
        return
    dx, dy = target.width / 2 - centre[0], target.height / 2 - centre[1]
    distance = math.hypot(dx, dy)
    half = math.asin(corner / distance) if distance > corner else math.pi
    angles = math.atan2(dy, dx) + np.linspace(-half, half, _WEDGE_POINTS)
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    inner = max(radius - width, 0) if width else 0
    _fill_polygon(target, color, (np.vstack([arc * radius, arc[::-1] * inner]) + centre).tolist())


def _draw_line(
    target: pygame.Surface, color: tuple[int, int, int], start: Point, end: Point, width: float
) -> None:
    """Lay hairlines side by side, under a pixel apart. Wide lines are polygons."""
    (x0, y0), (x1, y1) = start, end
    reach = (width - 1) / 2 / (math.dist(start, end) or 1)  # a hairline is a pixel wide itself
    dx, dy = (y0 - y1) * reach, (x1 - x0) * reach
    if width < 1.5:
        pygame.draw.aaline(target, color, start, end)
    elif width <= _WIDEST_HAIRLINES:
        gaps = math.ceil(2 * (width - 1))
        for side in (2 * n / gaps - 1 for n in range(gaps + 1)):
            x, y = dx * side, dy * side
            pygame.draw.aaline(target, color, (x0 + x, y0 + y), (x1 + x, y1 + y))
    else:
        outline = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        _fill_polygon(target, color, outline)


def _fill_polygon(target: pygame.Surface, color: tuple[int, int, int], points: list[Point]) -> None:
    # pygame walks every row of a polygon, on the surface or not.
    for axis, size in enumerate(target.size):
        points = _cut(_cut(points, axis, -4, keep=1), axis, size + 4, keep=-1)
    if len(points) >= 3:
        # The fill takes whole pixels, and the smooth edge must follow the same corners.
        corners = [(round(x), round(y)) for x, y in points]
        pygame.draw.polygon(target, color, corners)
        pygame.draw.aalines(target, color, True, corners)


def _cut(points: list[Point], axis: int, limit: float, keep: int) -> list[Point]:
    """The part of a polygon above `limit` on an axis, or below it if `keep` is -1."""
    kept = []
    for a, b in _edges(points):
        depth_a, depth_b = (a[axis] - limit) * keep, (b[axis] - limit) * keep
        if depth_a >= 0:
            kept.append(a)
        if depth_a * depth_b < 0:
            along = depth_a / (depth_a - depth_b)
            kept.append((a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * along))
    return kept
