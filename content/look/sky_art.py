"""The white pictures that the sky tints."""

from collections.abc import Iterator

import numpy as np

from ecs import Array, Image

from ..art.sheet import WHITE, Sheet, union


def images() -> Iterator[Image]:
    for recipe in (star, sparkle, nebula, wisps, fog, globe):
        yield recipe().image(recipe.__name__)


def star() -> Sheet:
    sheet = Sheet(4)
    return sheet.glow(sheet.circle(1), WHITE, reach=3).fill(sheet.circle(1.1))


def sparkle() -> Sheet:
    sheet = Sheet(10, density=2)
    rays = union(abs(sheet.x), abs(sheet.y))
    sheet.paint(np.exp(-2.5 * rays) * np.clip(-sheet.circle(10) / 10, 0, 1))
    return sheet.glow(sheet.circle(1), WHITE, reach=6).fill(sheet.circle(1.3))


def nebula() -> Sheet:
    """A cloud with lanes of dust across it."""
    sheet = Sheet(1, density=128)
    cloud = _rim(sheet) * np.clip(0.62 + 0.24 * _noise(sheet, 1, 1.75), 0, 1)
    return sheet.paint(cloud * np.clip(0.75 + 0.3 * _noise(sheet, 2, 1.6), 0.2, 1.2))


def wisps() -> Sheet:
    """Bright threads, where a smooth noise crosses zero."""
    sheet = Sheet(1, density=128)
    threads = np.exp(-1.7 * abs(_noise(sheet, 3, 2.1)))
    return sheet.paint(_rim(sheet) * threads * np.clip(0.8 + 0.25 * _noise(sheet, 4, 1.5), 0, 1))


def fog() -> Sheet:
    sheet = Sheet(1, density=48)
    return sheet.paint(_rim(sheet) * (0.65 + 0.22 * _noise(sheet, 5, 2)))


def globe() -> Sheet:
    """A banded giant, lit from behind its upper left edge."""
    sheet = Sheet(56, density=4)
    edge, x, y = sheet.circle(46), sheet.x / 46, sheet.y / 46
    near = np.sqrt(np.clip(1 - x * x - y * y, 0, 1))
    sun = np.clip(-0.75 * x - 0.55 * y - 0.12 * near + 0.22, 0, 1)
    bands = np.sin(15 * (y - 0.4 * x + 0.25 * near) + 0.9 * _noise(sheet, 6, 1.8))
    sheet.paint(np.clip(1 - edge / 9, 0, 1) ** 4 * (0.06 + 0.34 * sun))
    sheet.fill(edge, brightness=0.05)
    daylight = sun * (0.33 + 0.09 * bands) + np.exp(np.minimum(edge, 0) / 1.1) * (0.08 + 0.3 * sun)
    return sheet.paint(daylight * np.clip(0.5 - edge * 4, 0, 1))


def _rim(sheet: Sheet) -> Array:
    inside = np.clip(-1.4 * sheet.circle(1), 0, 1)
    fade: Array = inside * inside * (3 - 2 * inside)
    return fade


def _noise(sheet: Sheet, seed: int, smoothness: float) -> Array:
    """Fractal noise with a deviation of 1: white noise, with its fine waves turned down."""
    side = len(sheet.x)
    pitch = np.hypot(np.fft.rfftfreq(side), np.fft.fftfreq(side)[:, None]) * side
    white = np.fft.rfft2(np.random.default_rng(seed).standard_normal((side, side)))
    waves = np.fft.irfft2(white * (pitch > 1) / np.maximum(pitch, 2) ** smoothness)
    noise: Array = (waves / waves.std()).astype(np.float32)
    return noise
