"""A synthesiser: oscillators, envelopes and filters, for sounds made in code.

A wave is a mono array of `RATE` samples a second, so `*` sets its volume and `Sound` takes it.

Example:
    ```python
    from ecs import Sound
    from ecs.sound.synth import decay, low_pass, mix, noise, normalize, square

    zap = decay(low_pass(square((1100, 260), 0.12), 2600))
    laser = Sound("laser", normalize(mix(zap, 0.3 * decay(noise(0.03, 2000, 6000)))))
    ```
"""

import math
import re
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import non_negative, positive
from ecs.sound.sound import RATE

__all__ = [
    "Hertz",
    "band_pass",
    "bell",
    "decay",
    "delay",
    "drive",
    "echo",
    "fade",
    "low_pass",
    "melody",
    "mix",
    "noise",
    "normalize",
    "note",
    "saw",
    "sine",
    "square",
    "supersaw",
    "swell",
]

Hertz: TypeAlias = float | tuple[float, float]
"""A frequency, or a pair to glide from the first to the second."""

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_ACCIDENTALS = {"b": -1, "": 0, "#": 1}
_DECLICK = 0.0015  # seconds: the shortest fade that hides a click
_TENTH = RATE // 10
_RMS, _RMS_WINDOW, _PEAK = 0.3, RATE // 20, 0.95


def note(name: str) -> float:
    """The frequency of a note such as `"A4"` (440 Hz), `"C#5"` or `"Bb2"`."""
    if not (found := re.fullmatch(r"([A-G])([b#]?)([0-9])", name)):
        raise ValueError(f"a note is written like 'A4', 'C#5' or 'Bb2', not {name!r}")
    semitones = _SEMITONES[found[1]] + _ACCIDENTALS[found[2]]
    return 440 * math.exp2(semitones / 12 + int(found[3]) - 4)


# Oscillators


def sine(hertz: Hertz, seconds: float, vibrato: float = 0.0, rate: float = 6.0) -> Array:
    """A pure tone. Its pitch swings by the fraction `vibrato`, `rate` times a second."""
    steps = _phase_steps(hertz, seconds)
    if vibrato:
        steps = steps * (1 + vibrato * sine(rate, seconds))
    return _sin(np.cumsum(steps))


def saw(hertz: Hertz, seconds: float, shift: float = 0.0) -> Array:
    """A sawtooth that starts `shift` cycles in. PolyBLEP rounds its corners against aliasing."""
    steps = _phase_steps(hertz, seconds)
    phase, steps = _phase(np.cumsum(steps) + shift), steps.astype(np.float32)
    after, before = np.maximum(1 - phase / steps, 0), np.maximum(1 - (1 - phase) / steps, 0)
    wave: Array = 2 * phase - 1 + after**2 - before**2
    return wave


def square(hertz: Hertz, seconds: float) -> Array:
    """A square wave, antialiased like `saw`."""
    wave: Array = saw(hertz, seconds) - saw(hertz, seconds, shift=0.5)
    return wave


def supersaw(hertz: Hertz, seconds: float) -> Array:
    """Three detuned sawtooths, for pads and brass."""
    start, end = _ends(hertz)
    return mix(*(saw((start * by, end * by), seconds, by * 53) / 2 for by in (0.994, 1, 1.006)))


def bell(hertz: Hertz, seconds: float, ratio: float = 2.0, depth: float = 0.25) -> Array:
    """A decaying FM tone, modulated at `ratio` times its pitch. Whole ratios ring; others clang."""
    phase = np.cumsum(_phase_steps(hertz, seconds))
    return decay(_sin(phase + depth * decay(_sin(phase * ratio))))


def noise(seconds: float, low: float, high: float) -> Array:
    """White noise between two frequencies. The same arguments give the same wave."""
    random = np.random.default_rng(round(positive("high", high)))
    wave = band_pass(random.standard_normal(_samples(positive("seconds", seconds))), low, high)
    even: Array = wave / (2 * wave.std())
    return even


# Envelopes


def decay(wave: Array, rate: float = 5.0) -> Array:
    """Start at full volume and die away exponentially, like something struck."""
    return fade(wave * np.exp(np.linspace(0, -rate, len(wave))), _DECLICK, len(wave) / RATE / 5)


def swell(wave: Array, peak: float = 0.5) -> Array:
    """Rise for the fraction `peak` of the wave's length, and fall for the rest."""
    swollen: Array = wave * np.interp(np.linspace(0, 1, len(wave)), (0, peak, 1), (0, 1, 0)) ** 2
    return swollen


def fade(wave: Array, attack: float = _DECLICK, release: float = _DECLICK) -> Array:
    """Fade in and out over these many seconds. The defaults just prevent a click."""
    corners = 0, attack * RATE, len(wave) - 1 - release * RATE, len(wave) - 1
    faded: Array = wave * np.interp(np.arange(len(wave)), corners, (0, 1, 1, 0))
    return faded


# Filters and effects


def band_pass(wave: Array, low: float, high: float) -> Array:
    """Keep what is between two frequencies. A loop of whole tenths of a second stays seamless."""
    length = math.ceil(len(wave) / _TENTH) * _TENTH  # a length with small factors is far faster
    hertz = np.fft.rfftfreq(length, 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + np.square((low / hertz) ** 2)) * (1 + np.square((hertz / high) ** 2)))
    return np.fft.irfft(np.fft.rfft(wave, length) * gain, length)[: len(wave)]


def low_pass(wave: Array, high: float) -> Array:
    """Keep what is below a frequency."""
    return band_pass(wave, 0, high)


def drive(wave: Array, amount: float) -> Array:
    """Distort by amplifying and soft clipping."""
    driven: Array = np.tanh(wave * amount)
    return driven


def echo(wave: Array, gap: float = 0.11, feedback: float = 0.35) -> Array:
    """Add three repeats `gap` seconds apart, each `feedback` times as loud as the last."""
    return mix(*(delay(gap * repeat, wave * feedback**repeat) for repeat in range(4)))


def normalize(wave: Array) -> Array:
    """Bring a one-shot to a standard loudness, with no clipping, DC offset or click.

    Its loudest 50 ms get an RMS of 0.3, or less if a sample would then pass 0.95.
    """
    wave = fade(wave - wave.mean())
    if not wave.any():
        return wave
    energy = np.cumsum(np.pad(wave**2, _RMS_WINDOW))
    loudest = math.sqrt((energy[_RMS_WINDOW:] - energy[:-_RMS_WINDOW]).max() / _RMS_WINDOW)
    levelled: Array = wave * min(_RMS / loudest, _PEAK / np.abs(wave).max())
    return levelled


# Arranging


def mix(*waves: Array) -> Array:
    """Add waves together. They start at once, and may differ in length."""
    mixed = np.zeros(max(map(len, waves)))
    for wave in waves:
        mixed[: len(wave)] += wave
    return mixed


def delay(seconds: float, wave: Array) -> Array:
    """Put silence before a wave."""
    return np.pad(wave, (_samples(non_negative("seconds", seconds)), 0))


def melody(notes: str, gap: float, voice: Callable[[float], Array]) -> Array:
    """Play notes with `voice(hertz)`, `gap` seconds apart. With a gap of 0 they are a chord.

    Example:
        ```python
        from ecs.sound.synth import bell, melody

        jingle = melody("C5 E5 G5", 0.08, lambda hertz: bell(hertz, 0.4))
        ```
    """
    return mix(*(delay(gap * at, voice(note(name))) for at, name in enumerate(notes.split())))


def _samples(seconds: float) -> int:
    return round(seconds * RATE)


def _ends(hertz: Hertz) -> tuple[float, float]:
    start, end = hertz if isinstance(hertz, tuple) else (hertz, hertz)
    return positive("hertz", start), positive("hertz", end)


def _phase_steps(hertz: Hertz, seconds: float) -> Array:
    """The cycles of the wave from each sample to the next."""
    (start, end), count = _ends(hertz), _samples(positive("seconds", seconds))
    if start == end:
        return np.full(count, start / RATE)
    return np.geomspace(start / RATE, end / RATE, count)


def _sin(cycles: Array) -> Array:
    wave: Array = np.sin(math.tau * _phase(cycles))
    return wave


def _phase(cycles: Array) -> Array:
    """Wrap to 0..1, where float32 is precise enough and several times faster."""
    phase: Array = (cycles - np.floor(cycles)).astype(np.float32)
    return phase
