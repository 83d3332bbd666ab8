"""Sounds that are under way."""

import math
from typing import Literal

import numpy as np

from ecs.arrays import Array
from ecs.sound.audio import Loop, Play
from ecs.sound.block import BLOCK, STEPS, approach, ramp
from ecs.sound.sound import Sound


class Voice:
    """One playing of a sound."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.at = 0.0
        self._samples = play.sound.samples
        # Equal power from side to side, and unchanged in the middle.
        angle = (play.pan + 1) * math.pi / 4
        gains = math.sqrt(2) * play.volume * np.array([math.cos(angle), math.sin(angle)])
        self._gains = gains.astype(np.float32)

    @property
    def left(self) -> float:
        """The share of the sound that is still to come."""
        return 1 - self.at / len(self._samples)

    def add_to(self, out: Array, fade_to: float = 1.0) -> None:
        count = min(math.ceil((len(self._samples) - self.at) / self.play.pitch), BLOCK)
        part = _between(self._samples, self.at + STEPS * self.play.pitch, "clip")
        out[:count] += (part * ramp(1.0, fade_to) * self._gains)[:count]
        self.at += BLOCK * self.play.pitch


class LoopVoice:
    """Layers that share one playhead. Each wraps at its own length."""

    def __init__(self, layers: tuple[Sound, ...], loop: Loop) -> None:
        self.loop = loop
        self.wanted = True
        self._layers = layers
        self._levels = [0.0] * len(layers)
        self._at = 0.0

    @property
    def is_over(self) -> bool:
        return not (self.wanted or any(self._levels))

    def add_to(self, out: Array) -> None:
        loop = self.loop
        for index, (layer, volume) in enumerate(zip(self._layers, loop.volumes, strict=True)):
            was = self._levels[index]
            level = self._levels[index] = approach(was, volume * self.wanted, loop.fade)
            if was or level:
                places = (self._at + STEPS * loop.pitch) % len(layer.samples)
                out += _between(layer.samples, places, "wrap") * ramp(was, level)
        self._at += BLOCK * loop.pitch


def _between(samples: Array, places: Array, mode: Literal["clip", "wrap"]) -> Array:
    """The samples at places that need not be whole."""
    whole = places.astype(np.intp)
    before, after = samples.take(whole, 0, mode=mode), samples.take(whole + 1, 0, mode=mode)
    found: Array = before + (after - before) * (places - whole).astype(np.float32)[:, None]
    return found
