"""Voices: the sounds and loops that the mixer is playing."""

import math

import numpy as np

from ecs._util.arrays import Array
from ecs.sound.audio import Loop, Play
from ecs.sound.block import BLOCK, STEPS, approach, ramp
from ecs.sound.reader import Reader
from ecs.sound.sound import Sound


class Voice:
    """One playing of a sound."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.at = 0.0
        self._reader = Reader(play.sound, looped=False)
        # Equal power from side to side, and unchanged in the middle.
        angle = (play.pan + 1) * math.pi / 4
        gains = math.sqrt(2) * play.volume * np.array([math.cos(angle), math.sin(angle)])
        self._gains = gains.astype(np.float32)

    @property
    def left(self) -> float:
        """The share of the sound that is still to come."""
        return 1 - self.at / self._reader.length

    def add_to(self, out: Array, fade_to: float = 1.0) -> None:
        count = min(math.ceil((self._reader.length - self.at) / self.play.pitch), BLOCK)
        part = self._reader.at(self.at + STEPS * self.play.pitch)
        out[:count] += (part * ramp(1.0, fade_to) * self._gains)[:count]
        self.at += BLOCK * self.play.pitch


class LoopVoice:
    """Layers that share one playhead. Each wraps at its own length."""

    def __init__(self, layers: tuple[Sound, ...], loop: Loop) -> None:
        self.loop = loop
        self.wanted = True
        self._layers = [Reader(layer, looped=True) for layer in layers]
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
            if was or level or layer.is_streamed:  # a stream keeps in step only by being read
                out += layer.at(self._at + STEPS * loop.pitch) * ramp(was, level)
        self._at += BLOCK * loop.pitch
