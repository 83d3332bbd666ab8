"""Interpolating sprites and projecting them to the screen, with numpy or `projection_kernels`."""

import math
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.kernels.switch import use_kernels

Pose: TypeAlias = tuple[Floats, Floats, Floats]  # x, y and angle


class View(NamedTuple):
    """A camera, and half the size of the screen."""

    x: float
    y: float
    zoom: float
    half_width: float
    half_height: float


def interpolate(pose: Pose, old_pose: Pose, behind: float) -> Pose:
    """Lerp `behind` of the way back to the old pose, if it is finite. Angles take the short way."""
    if use_kernels():
        x, y, angle = np.empty((3, len(pose[0])))
        kernels().interpolate(*pose, *old_pose, behind, x, y, angle)
        return x, y, angle
    with np.errstate(invalid="ignore", over="ignore"):
        dx, dy, turn = (new - old for new, old in zip(pose, old_pose, strict=True))
        turn -= np.floor(turn / math.tau + 0.5) * math.tau
        moved = np.isfinite(dx + dy)
        if not (turned := moved & np.isfinite(turn)).all():
            dx[~moved] = dy[~moved] = turn[~turned] = 0
        return pose[0] - dx * behind, pose[1] - dy * behind, pose[2] - turn * behind


def project(
    radii: Floats, image: Indices, x: Floats, y: Floats, scale: Floats, view: View
) -> tuple[Floats, Floats, Array, bool]:
    """Each sprite's place on the screen, whether it may reach into view, and if all are finite.

    `image` indexes `radii`, and `scale` may have a single row for all.
    """
    if use_kernels():
        screen_x, screen_y, shown = np.empty(len(x)), np.empty(len(x)), np.empty(len(x), bool)
        known, finite = kernels().project(
            radii, image, x, y, scale, *view, screen_x, screen_y, shown
        )
        if not known:
            raise _unknown_image(image, len(radii))
        return screen_x, screen_y, shown, finite
    # Read as unsigned, a negative index is too large, so one pass finds both faults.
    if image.view(np.uint64).max() >= len(radii):
        raise _unknown_image(image, len(radii))
    with np.errstate(invalid="ignore", over="ignore"):
        reach = (radii * scale).take(image) if len(scale) == 1 else radii.take(image) * scale
        x, across = _project_axis(x, reach, view.x, view.zoom, view.half_width)
        y, down = _project_axis(y, reach, view.y, view.zoom, view.half_height)
        return x, y, across & down, bool(np.isfinite(x + y).all())


@cache
def kernels() -> Any:
    """`projection_kernels`. The first call imports it."""
    return import_module("ecs.draw.projection_kernels")


def _project_axis(
    places: Floats, reach: Floats, middle: float, zoom: float, half: float
) -> tuple[Floats, Array]:
    """In place where it can be, since a new array costs more than the arithmetic."""
    offset = places - middle
    gap = abs(offset)
    gap -= reach
    offset *= zoom
    offset += half
    return offset, gap < half / zoom


def _unknown_image(image: Indices, count: int) -> IndexError:
    return IndexError(f"index runs {image.min()} to {image.max()}, over {count} images")
