"""The white pictures that the sky tints."""

from collections.abc import Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, union
from ecs.easing import smoothstep

from ..art import WHITE


def images() -> Iterator[Image]:
    for recipe in (star, sparkle, nebula, wisps, fog, globe, district):
        yield recipe().image(recipe.__name__)


def star() -> Drawing:
    drawing = Drawing(4)
    return drawing.glow(drawing.circle(1), WHITE, reach=3).fill(drawing.circle(1.1))


def sparkle() -> Drawing:
    drawing = Drawing(10, density=2)
    rays = union(abs(drawing.x), abs(drawing.y))
    drawing.paint(np.exp(-2.5 * rays) * np.clip(-drawing.circle(10) / 10, 0, 1))
    return drawing.glow(drawing.circle(1), WHITE, reach=6).fill(drawing.circle(1.3))


def nebula() -> Drawing:
    """A cloud with lanes of dust across it."""
    drawing = Drawing(1, density=128)
    cloud = _rim(drawing) * np.clip(0.62 + 0.24 * _noise(drawing, 1, 1.75), 0, 1)
    return drawing.paint(cloud * np.clip(0.75 + 0.3 * _noise(drawing, 2, 1.6), 0.2, 1.2))


def wisps() -> Drawing:
    """Bright threads, where a smooth noise crosses zero."""
    drawing = Drawing(1, density=128)
    threads = np.exp(-1.7 * abs(_noise(drawing, 3, 2.1)))
    return drawing.paint(
        _rim(drawing) * threads * np.clip(0.8 + 0.25 * _noise(drawing, 4, 1.5), 0, 1)
    )


def fog() -> Drawing:
    drawing = Drawing(1, density=48)
    return drawing.paint(_rim(drawing) * (0.65 + 0.22 * _noise(drawing, 5, 2)))


def globe() -> Drawing:
    """A banded giant, lit from behind its upper left edge."""
    drawing = Drawing(56, density=4)
    edge, x, y = drawing.circle(46), drawing.x / 46, drawing.y / 46
    near = np.sqrt(np.clip(1 - x * x - y * y, 0, 1))
    sun = np.clip(-0.75 * x - 0.55 * y - 0.12 * near + 0.22, 0, 1)
    bands = np.sin(15 * (y - 0.4 * x + 0.25 * near) + 0.9 * _noise(drawing, 6, 1.8))
    drawing.paint(np.clip(1 - edge / 9, 0, 1) ** 4 * (0.06 + 0.34 * sun))
    drawing.fill(edge, brightness=0.05)
    daylight = sun * (0.33 + 0.09 * bands) + np.exp(np.minimum(edge, 0) / 1.1) * (0.08 + 0.3 * sun)
    return drawing.paint(daylight * np.clip(0.5 - edge * 4, 0, 1))


def district() -> Drawing:
    """A city's lights from far above: lit blocks between streets, which thin out at its edge."""
    drawing = Drawing(96, density=2)
    x, y = drawing.x + 96, drawing.y + 96
    chances = np.random.default_rng(7).random((48, 48))[(y // 4).astype(int), (x // 4).astype(int)]
    is_lamp = (x % 4 < 1.5) & (y % 4 < 1.5) & (x % 24 > 4) & (y % 16 > 4)
    is_street = (abs(x % 24 - 1) < 0.5) | (abs(y % 16 - 1) < 0.5)
    inward = np.clip(-drawing.circle(96) / 50, 0, 1)
    return drawing.paint(is_lamp * (chances < 0.6 * inward) + 0.3 * is_street * inward)


def _rim(drawing: Drawing) -> Array:
    return smoothstep(-1.4 * drawing.circle(1))


def _noise(drawing: Drawing, seed: int, smoothness: float) -> Array:
    """Fractal noise with a deviation of 1: white noise, with its fine waves turned down."""
    side = len(drawing.x)
    pitch = np.hypot(np.fft.rfftfreq(side), np.fft.fftfreq(side)[:, None]) * side
    white = np.fft.rfft2(np.random.default_rng(seed).standard_normal((side, side)))
    waves = np.fft.irfft2(white * (pitch > 1) / np.maximum(pitch, 2) ** smoothness)
    noise: Array = (waves / waves.std()).astype(np.float32)
    return noise
