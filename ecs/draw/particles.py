"""Pools of particles: plain arrays, not entities."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, least, most
from ecs._util.checks import finite, non_negative, whole
from ecs._util.colors import WHITE
from ecs._util.stored_names import stored_as
from ecs.draw.canvas import Canvas
from ecs.draw.columns import (
    Colors,
    Column,
    color_column,
    common_length,
    float_column,
    require,
    require_finite,
    require_size,
)
from ecs.draw.image import Image, check_image
from ecs.draw.items import Blend

_FIELDS = (
    "x", "y", "vx", "vy", "age", "life", "angle", "spin", "scale", "end_scale", "opacity", "tint",
)  # fmt: skip


def drag_distance(seconds: Array | float, drag: float) -> Array | float:
    """The distance covered in `seconds` from a speed of 1 that decays as `exp(-drag * t)`."""
    return -np.expm1(-drag * seconds) / drag if drag else seconds


@stored_as("ecs.draw.particles.ParticlePool")
class ParticlePool:
    """Up to `capacity` particles that fly, fade and die. A full pool drops the oldest.

    It has no clock: the system that calls `advance` decides whose time it follows.

    Example:
        ```python
        from ecs import Canvas, Image, ParticlePool

        sparks = ParticlePool(1000, Image.circle(2), drag=3)
        sparks.emit(0, 0, vx=[-80, 0, 80], vy=-120, life=0.5)
        sparks.advance(0.1)
        sparks.draw(Canvas())
        assert len(sparks) == 3
        ```
    """

    def __init__(
        self,
        capacity: int,
        image: Image,
        *,
        blend: Blend = Blend.ADD,
        layer: int = 0,
        drag: float = 0.0,
    ) -> None:
        check_image(image)
        if whole("capacity", capacity) < 1:
            raise ValueError(f"a particle pool needs a capacity of at least 1, not {capacity}")
        self.image = image
        """What each particle looks like."""
        self.blend = Blend(blend)
        """How they mix with what is under them."""
        self.layer = whole("layer", layer)
        """The layer that they are drawn on."""
        self.drag = finite("drag", drag)
        """How quickly they slow down."""
        # A row for each field. The live particles come first, oldest to newest.
        self._table = np.empty((len(_FIELDS), capacity))
        self._count = 0

    def __len__(self) -> int:
        """How many particles are alive."""
        return self._count

    @property
    def capacity(self) -> int:
        """The most particles that the pool holds."""
        return int(self._table.shape[1])

    def emit(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        vx: ArrayLike = 0.0,
        vy: ArrayLike = 0.0,
        life: ArrayLike = 0.5,
        angle: ArrayLike = 0.0,
        spin: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        end_scale: ArrayLike | None = None,
        opacity: ArrayLike = 1.0,
        tint: Colors = WHITE,
    ) -> None:
        """Add particles. Every value is a scalar or an array; `end_scale` defaults to `scale`."""
        end_scale = scale if end_scale is None else end_scale
        tint = color_column("tint", tint)
        values = (x, y, vx, vy, 0, life, angle, spin, scale, end_scale, opacity, tint)
        fields = {name: float_column(name, v) for name, v in zip(_FIELDS, values, strict=True)}
        new = np.empty((len(_FIELDS), common_length(**fields)))
        if not new.size:
            return
        for row, column in zip(new, fields.values(), strict=True):
            row[:] = column
        if not (
            math.isfinite(least(new) + most(new)) and least(new[5]) > 0 and least(new[8:10]) >= 0
        ):
            _check(fields)
        added = min(new.shape[1], self.capacity)
        kept = min(self._count, self.capacity - added)
        if kept < self._count:
            self._table[:, :kept] = self._table[:, self._count - kept : self._count]
        self._count = kept + added
        self._table[:, kept : self._count] = new[:, -added:]

    def advance(self, dt: float) -> None:
        """Let `dt` seconds pass."""
        non_negative("dt", dt)
        if not self._count:
            return
        live = self._table[:, : self._count]
        position, velocity, age, life = live[0:2], live[2:4], live[4], live[5]
        position += velocity * drag_distance(dt, self.drag)
        velocity *= math.exp(-self.drag * dt)
        age += dt
        survivors = np.flatnonzero(age < life)
        if len(survivors) < self._count:
            self._count = len(survivors)
            self._table[:, : self._count] = live[:, survivors]

    def draw(self, canvas: Canvas, *, screen: bool = False) -> None:
        """Draw every live particle."""
        if not self._count:
            return
        live = self._table[:, : self._count]
        x, y, _, _, age, life, angle, spin, scale, end_scale, opacity, tint = live
        spent = age / life
        canvas.sprites(
            (self.image,),
            0,
            x,
            y,
            angle=angle + spin * age,
            scale=scale + (end_scale - scale) * spent,
            tint=tint.astype(np.int64),
            opacity=opacity * (1 - spent),
            layer=self.layer,
            blend=self.blend,
            screen=screen,
        )

    def clear(self) -> None:
        """Drop every particle."""
        self._count = 0


def _check(fields: dict[str, Column]) -> None:
    for name, column in fields.items():
        if name == "life":
            require(name, "positive", column, column > 0)
        elif name in ("scale", "end_scale"):
            require_size(name, column)
        else:
            require_finite(name, column)
