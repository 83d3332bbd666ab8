"""Turns playlists into samples."""

import operator
from collections import defaultdict

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import non_negative, positive
from ecs.sound.audio import MASTER, Group, Play, Playlist
from ecs.sound.block import BLOCK, silence
from ecs.sound.filters import Bus, Limiter
from ecs.sound.sound import Sound
from ecs.sound.voices import LoopVoice, Voice


class Mixer:
    """`take` each frame's playlist, and `mix` as many samples as are wanted.

    It plays at most `voices` sounds at once, and as many loops.
    """

    def __init__(self, voices: int = 32) -> None:
        self._most = positive("voices", operator.index(voices))
        self._voices: list[Voice] = []
        self._cut: list[Voice] = []
        self._loops: dict[tuple[Sound, ...], LoopVoice] = {}
        self._buses: dict[str, Bus] = {}
        self._limiter = Limiter()
        self._spare = silence(0)

    @property
    def playing(self) -> list[Sound]:
        """The sound of each voice, oldest first. Loops are not among them."""
        return [voice.play.sound for voice in self._voices]

    def take(self, playlist: Playlist) -> None:
        """Start a frame's sounds and set its groups. Loops that it leaves out begin to fade."""
        for name, group in playlist.groups.items():
            self._bus(name, group).group = group
        for play in playlist.plays:
            self._start(play)
        for layers, voice in self._loops.items():
            voice.wanted = layers in playlist.loops
        for layers, loop in playlist.loops.items():
            if layers in self._loops:
                self._loops[layers].loop = loop
            elif len(self._loops) < self._most:
                self._loops[layers] = LoopVoice(layers, loop)

    def mix(self, length: int) -> Array:
        """The next samples, as float32 of shape (length, 2)."""
        non_negative("length", operator.index(length))
        blocks = [self._block() for _ in range(len(self._spare), length, BLOCK)]
        mixed = np.concatenate([self._spare, *blocks])
        self._spare = mixed[length:]
        return mixed[:length]

    def _start(self, play: Play) -> None:
        alike = [voice for voice in self._voices if voice.play.sound is play.sound]
        if len(alike) >= play.voices:
            self._stop(alike[0])
        elif len(self._voices) >= self._most:
            weakest = min(self._voices, key=_priority)
            if _priority(weakest) > play.volume:
                return
            self._stop(weakest)
        self._voices.append(Voice(play))

    def _stop(self, voice: Voice) -> None:
        self._voices.remove(voice)
        if voice.at:
            self._cut.append(voice)

    def _bus(self, name: str, start: Group | None = None) -> Bus:
        if name not in self._buses:
            self._buses[name] = Bus(start or Group())
        return self._buses[name]

    def _block(self) -> Array:
        groups: dict[str, Array] = defaultdict(silence)
        for voice in self._voices:
            voice.add_to(groups[voice.play.group])
        for voice in self._cut:
            voice.add_to(groups[voice.play.group], fade_to=0.0)
        for looping in self._loops.values():
            looping.add_to(groups[looping.loop.group])
        self._voices, self._cut = [voice for voice in self._voices if voice.left > 0], []
        self._loops = {layers: each for layers, each in self._loops.items() if not each.is_over}
        whole = groups[MASTER]
        for name in self._buses | groups:
            if name != MASTER:
                whole += self._bus(name).apply(groups[name])
        return self._limiter.apply(self._bus(MASTER).apply(whole))


def _priority(voice: Voice) -> float:
    return voice.play.volume * voice.left
