"""The synthesiser: waves, envelopes and filters, each a few operations on whole arrays."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

import numpy as np

from ecs import Array, Sound
from ecs.sound import RATE

Recipe: TypeAlias = Callable[[], Array]
Hertz: TypeAlias = float | tuple[float, float]

_NOTES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
# Every effect is brought to this level over its loudest `_MOMENT`, so cues' volumes compare.
_LEVEL, _MOMENT, _PEAK = 0.3, RATE // 20, 0.95
_EDGE = 0.0015
_TENTH = RATE // 10


def effects(recipes: Mapping[str, Recipe]) -> list[Sound]:
    """No recipe is followed until its sound is needed."""
    return [Sound(name, partial(_levelled, recipe)) for name, recipe in recipes.items()]


def note(name: str) -> float:
    """The hertz of a white key, such as "A4". Effects and music keep to those, so they agree."""
    return 440 * math.exp2(_NOTES[name[0]] / 12 + int(name[1:]) - 4)


# Waves. A pair of hertz glides from the first to the second.


def sine(hertz: Hertz, seconds: float, wobble: float = 0.0, rate: float = 0.0) -> Array:
    """Its pitch swings by the share `wobble`, `rate` times a second."""
    steps = _steps(hertz, seconds)
    if wobble:
        steps = steps * (1 + wobble * sine(rate, seconds))
    return _sin(np.cumsum(steps))


def saw(hertz: Hertz, seconds: float, shift: float = 0.0) -> Array:
    """Its corners are rounded, or their overtones would fold back out of tune."""
    steps = _steps(hertz, seconds)
    phase, steps = _phase(np.cumsum(steps) + shift), steps.astype(np.float32)
    after, before = np.maximum(1 - phase / steps, 0), np.maximum(1 - (1 - phase) / steps, 0)
    wave: Array = 2 * phase - 1 + after**2 - before**2
    return wave


def square(hertz: Hertz, seconds: float) -> Array:
    wave: Array = saw(hertz, seconds) - saw(hertz, seconds, shift=0.5)
    return wave


def choir(hertz: Hertz, seconds: float) -> Array:
    """Three saws, a little out of tune."""
    start, end = _ends(hertz)
    return mix(*(saw((start * by, end * by), seconds, by * 53) / 2 for by in (0.994, 1, 1.006)))


def bell(hertz: Hertz, seconds: float, ratio: float = 2.0, bite: float = 0.25) -> Array:
    """One sine bent by another at `ratio` times its pitch. A whole ratio rings; others clang."""
    phase = np.cumsum(_steps(hertz, seconds))
    return hit(_sin(phase + bite * hit(_sin(phase * ratio))))


def noise(seconds: float, low: float, high: float) -> Array:
    wave = band(np.random.default_rng(round(high)).standard_normal(_count(seconds)), low, high)
    even: Array = wave / (2 * wave.std())
    return even


def wind(hertz: Hertz, seconds: float, width: float = 400.0) -> Array:
    """Noise within `width` of a pitch."""
    wave: Array = 1.4 * noise(seconds, 0, width) * sine(hertz, seconds)
    return wave


def boom(seconds: float, hertz: float, high: float) -> Array:
    """A thump that falls from `hertz`, in a roar that reaches up to `high`."""
    thump, crack = sine((hertz, hertz / 3), seconds), noise(seconds / 4, high / 2, high * 3)
    return drive(mix(hit(thump), hit(noise(seconds, 60, high)), 0.4 * hit(crack)), 2)


# Shaping


def hit(wave: Array, decay: float = 5.0) -> Array:
    """Starts at once, and dies away."""
    return edged(wave * np.exp(np.linspace(0, -decay, len(wave))), _EDGE, len(wave) / RATE / 5)


def swell(wave: Array, peak: float = 0.5) -> Array:
    """Rises for the share `peak` of its length, and falls for the rest."""
    swollen: Array = wave * np.interp(np.linspace(0, 1, len(wave)), (0, peak, 1), (0, 1, 0)) ** 2
    return swollen


def edged(wave: Array, attack: float = _EDGE, release: float = _EDGE) -> Array:
    """Fades its two ends, since a wave that starts or stops in mid-air is a click."""
    corners = 0, attack * RATE, len(wave) - 1 - release * RATE, len(wave) - 1
    faded: Array = wave * np.interp(np.arange(len(wave)), corners, (0, 1, 1, 0))
    return faded


def band(wave: Array, low: float, high: float) -> Array:
    """Keeps what is between two pitches. A loop of whole tenths of a second gains no seam."""
    length = math.ceil(len(wave) / _TENTH) * _TENTH  # a length with small factors is far faster
    hertz = np.fft.rfftfreq(length, 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + np.square((low / hertz) ** 2)) * (1 + np.square((hertz / high) ** 2)))
    return np.fft.irfft(np.fft.rfft(wave, length) * gain, length)[: len(wave)]


def dull(wave: Array, high: float) -> Array:
    return band(wave, 0, high)


def drive(wave: Array, amount: float) -> Array:
    driven: Array = np.tanh(wave * amount)
    return driven


# Putting together


def mix(*waves: Array) -> Array:
    mixed = np.zeros(max(map(len, waves)))
    for wave in waves:
        mixed[: len(wave)] += wave
    return mixed


def after(seconds: float, wave: Array) -> Array:
    return np.pad(wave, (_count(seconds), 0))


def tune(notes: str, gap: float, voice: Callable[[float], Array]) -> Array:
    """Notes such as "A4 C5 E5", `gap` seconds apart. With no gap they are a chord."""
    return mix(*(after(gap * at, voice(note(name))) for at, name in enumerate(notes.split())))


def echo(wave: Array, gap: float = 0.11, share: float = 0.35) -> Array:
    return mix(*(after(gap * repeat, wave * share**repeat) for repeat in range(4)))


def _count(seconds: float) -> int:
    return round(seconds * RATE)


def _ends(hertz: Hertz) -> tuple[float, float]:
    return hertz if isinstance(hertz, tuple) else (hertz, hertz)


def _steps(hertz: Hertz, seconds: float) -> Array:
    """The turns of the wave from each sample to the next."""
    start, end = _ends(hertz)
    if start == end:
        return np.full(_count(seconds), start / RATE)
    return np.geomspace(start / RATE, end / RATE, _count(seconds))


def _sin(turns: Array) -> Array:
    wave: Array = np.sin(math.tau * _phase(turns))
    return wave


def _phase(turns: Array) -> Array:
    """From 0 to 1, which 32 bits can hold and are several times faster on."""
    phase: Array = (turns - np.floor(turns)).astype(np.float32)
    return phase


def _levelled(recipe: Recipe) -> Array:
    wave = recipe()
    wave = edged(wave - wave.mean())
    energy = np.cumsum(np.pad(wave**2, _MOMENT))
    loudest = math.sqrt((energy[_MOMENT:] - energy[:-_MOMENT]).max() / _MOMENT)
    levelled: Array = wave * min(_LEVEL / loudest, _PEAK / np.abs(wave).max())
    return levelled
