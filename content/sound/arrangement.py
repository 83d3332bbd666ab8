"""Arranges a score as three loops of whole bars: the bed, the beat and the lead."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from ecs import Array
from ecs.sound import RATE
from ecs.sound.synth import (
    decay,
    drive,
    fade,
    low_pass,
    mix,
    noise,
    note,
    saw,
    sine,
    square,
    supersaw,
)

BAR = 16
_SCALE = "CDEFGAB"


@dataclass(frozen=True, kw_only=True)
class Score:
    """A bar has 16 steps, and one of `chords`, which is given by its root.

    `bass` and `arpeggio` repeat, a sign to a step: a digit is so many notes of the scale above the
    root, "-" holds and "." rests. `melody` has a note, "-" or "." to every two steps. In the drums,
    "x" is a stroke and "o" a soft one. `bright` is how far up the overtones reach, in hertz.
    """

    tempo: int
    chords: str
    bass: str
    arpeggio: str
    melody: str
    kick: str
    snare: str
    hat: str
    bright: float

    @property
    def step(self) -> int:
        """In samples. It is whole, so that loops of different lengths never drift apart."""
        return round(RATE * 60 / self.tempo / 4)

    def seconds(self, steps: float) -> float:
        return steps * self.step / RATE


def bed(score: Score) -> Array:
    """Chords, bass and an arpeggio that echoes from side to side."""
    roots = score.chords.split()
    steps = len(roots) * BAR

    @cache
    def pad(hertz: float) -> Array:
        return fade(low_pass(supersaw(hertz, score.seconds(BAR + 4)), score.bright / 2), 0.25, 0.5)

    @cache
    def bass(hertz: float, held: int) -> Array:
        seconds = score.seconds(held)
        growl = low_pass(saw(hertz, seconds), score.bright / 4)
        return fade(decay(mix(sine(hertz, seconds), growl), 1.2), 0.004, 0.02)

    @cache
    def pluck(hertz: float, held: int) -> Array:
        return decay(low_pass(square(hertz, score.seconds(held + 1)), score.bright))

    def part(pattern: str, octave: int, voice: Callable[[float, int], Array]) -> Array:
        loop = np.zeros(steps * score.step, np.float32)
        for at, sign, held in _notes((pattern * steps)[:steps]):
            _add(loop, at * score.step, voice(_above(roots[at // BAR], int(sign) + octave), held))
        return loop

    left, right = np.zeros((2, steps * score.step), np.float32)
    for bar, root in enumerate(roots):
        for side, degrees in (left, (7, 11)), (right, (9, 14)):
            _add(side, bar * BAR * score.step, mix(*(pad(_above(root, up)) for up in degrees)) / 11)
    plucks = 0.11 * part(score.arpeggio, 14, pluck)
    middle = 0.2 * part(score.bass, 0, bass) + plucks
    left += middle + 0.45 * np.roll(plucks, 3 * score.step)
    right += middle + 0.3 * np.roll(plucks, 6 * score.step)
    return np.stack([left, right], axis=1)


def beat(score: Score) -> Array:
    kick = 0.38 * drive(
        mix(decay(sine((110, 40), 0.24), 4), decay(sine((500, 90), 0.025)) / 2), 1.5
    )
    snare = 0.2 * mix(decay(noise(0.2, 900, 6000)), decay(sine((240, 170), 0.1)))
    hat = 0.1 * decay(noise(0.05, 7000, 12000))
    parts = (score.kick, kick), (score.snare, snare), (score.hat, hat)
    steps = max(len(pattern) for pattern, _ in parts)
    loop = np.zeros(steps * score.step, np.float32)
    for pattern, drum in parts:
        for at, sign, _ in _notes((pattern * steps)[:steps]):
            _add(loop, at * score.step, drum if sign == "x" else 0.45 * drum)
    return loop


def lead(score: Score) -> Array:
    @cache
    def voice(name: str, held: int) -> Array:
        hertz, seconds = note(name), score.seconds(2 * held + 1)
        wave = mix(
            low_pass(supersaw(hertz, seconds), score.bright), sine(hertz, seconds, 0.005, 5.5)
        )
        return 0.13 * fade(decay(wave, 1.2), 0.012, 0.06)

    signs = score.melody.replace("|", " ").split()
    loop = np.zeros(2 * len(signs) * score.step, np.float32)
    for at, _, held in _notes("".join(sign[0] for sign in signs)):
        _add(loop, 2 * at * score.step, voice(signs[at], held))
    loop += 0.3 * np.roll(loop, 3 * score.step) + 0.12 * np.roll(loop, 6 * score.step)
    return loop


def _notes(pattern: str) -> Iterator[tuple[int, str, int]]:
    """Where each starts, its sign, and how long it is held."""
    for found in re.finditer(r"[^.-]-*", pattern):
        yield found.start(), found[0][0], len(found[0])


def _above(root: str, degrees: int) -> float:
    octaves, place = divmod(_SCALE.index(root[0]) + degrees, len(_SCALE))
    return note(f"{_SCALE[place]}{int(root[1:]) + octaves}")


def _add(loop: Array, at: int, wave: Array) -> None:
    """What runs past the end comes round to the start, so the loop has no seam."""
    fits = min(len(wave), len(loop) - at)
    loop[at : at + fits] += wave[:fits]
    loop[: len(wave) - fits] += wave[fits:]
