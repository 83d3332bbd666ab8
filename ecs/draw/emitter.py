"""Particle effects that can be scrubbed: the picture is a function of age alone."""

import math
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs._util.checks import finite, non_negative, whole
from ecs._util.colors import WHITE, Color, checked_color
from ecs._util.stored_names import stored_as
from ecs.draw.canvas import Canvas
from ecs.draw.image import Image, check_image
from ecs.draw.items import Blend
from ecs.draw.particles import drag_distance


@stored_as("ecs.draw.emitter.Emitter")
@dataclass(slots=True)
class Emitter:
    """`burst` particles at age 0, and `rate` more each second, each fading over `life` seconds.

    They leave within an arc `spread` wide about `angle`, at `speed` give or take `speed_spread`.

    Example:
        ```python
        from ecs import Canvas, Emitter, Image

        explosion = Emitter(Image.circle(3), burst=30, life=0.5, speed=200)
        explosion.advance(0.1)
        explosion.draw(Canvas(), x=0, y=0)
        ```
    """

    image: Image
    _: KW_ONLY
    rate: float = 0.0
    burst: int = 0
    life: float = 1.0
    speed: float = 100.0
    speed_spread: float = 0.0
    angle: float = 0.0
    spread: float = math.tau
    drag: float = 0.0
    scale: float = 1.0
    end_scale: float | None = None
    tint: Color = WHITE
    blend: Blend = Blend.ADD
    layer: int = 0
    seed: int = 0
    age: float = 0.0
    held: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        if not 0 < self.life < math.inf:
            raise ValueError(f"an emitter's life must be positive and finite, not {self.life}")
        if not 0 <= self.rate < math.inf or self.burst < 0:
            raise ValueError(f"rate and burst must be 0 or more, not {self.rate} and {self.burst}")
        check_image(self.image)
        self.tint = checked_color(self.tint, "tint")
        for name in "speed", "speed_spread", "angle", "spread", "drag", "age":
            finite(name, getattr(self, name))
        for name in "burst", "layer", "seed":
            whole(name, getattr(self, name))
        non_negative("scale", self.scale)
        non_negative("end_scale", self.end_scale or 0)

    def advance(self, dt: float) -> None:
        """Let `dt` seconds pass, unless held."""
        non_negative("dt", dt)
        if not self.held:
            self.age += dt

    def hold(self, age: float | None) -> None:
        """Pin the emitter at `age`. `None` lets it run on from there."""
        if age is not None:
            non_negative("age", age)
            self.age = age
        self.held = age is not None

    def draw(self, canvas: Canvas, x: float, y: float, *, screen: bool = False) -> None:
        """Draw the particles as they are at this age, leaving from `x, y`."""
        numbers, ages = self._alive()
        heading = self.angle + self.spread / 2 * _noise(self.seed, 2 * numbers)
        speed = self.speed + self.speed_spread * _noise(self.seed, 2 * numbers + 1)
        distance = speed * drag_distance(ages, self.drag)
        spent = ages / self.life
        growth = 0.0 if self.end_scale is None else self.end_scale - self.scale
        canvas.sprites(
            (self.image,),
            0,
            x + distance * np.cos(heading),
            y + distance * np.sin(heading),
            angle=heading,
            scale=self.scale + growth * spent,
            tint=self.tint,
            opacity=1 - spent,
            layer=self.layer,
            blend=self.blend,
            screen=screen,
        )

    def _alive(self) -> tuple[Indices, Floats]:
        """The serial number and age of each live particle. The burst's numbers are negative."""
        # Sums of different slices differ in their last bits, which must not move a pixel.
        now = round(self.age, 7)
        first = max(0, math.floor((now - self.life) * self.rate))
        stream = np.arange(first, math.floor(now * self.rate) + 1 if self.rate else 0)
        numbers = np.concatenate((np.arange(-self.burst, 0), stream))
        ages = np.concatenate((np.full(self.burst, now), now - stream / self.rate))
        alive = ages < self.life
        return numbers[alive], ages[alive]


def _noise(seed: int, numbers: Indices) -> Floats:
    """A value in [-1, 1) for each number, by SplitMix64: it needs no draws before it."""
    bits = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed % 2**64)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits >> np.uint64(11), np.float64) / 2**52 - 1
