"""How a voice gets at a sound's samples, whether they are in memory or streamed."""

from itertools import chain, repeat

import numpy as np

from ecs._util.arrays import Array
from ecs.sound.block import silence
from ecs.sound.sound import Sound


class Reader:
    """Reads forwards only. Of a stream, it holds no more than the blocks under the playhead."""

    def __init__(self, sound: Sound, *, looped: bool) -> None:
        stream = sound.stream
        self.is_streamed = stream is not None
        self.length = len(stream or sound.samples)
        self._looped = looped
        self._held, self._start = silence(0) if stream else sound.samples, 0
        self._blocks = chain.from_iterable(repeat(stream or ())) if looped else iter(stream or ())

    def at(self, places: Array) -> Array:
        """The samples at rising places that need not be whole."""
        whole = places.astype(np.intp)
        share = (places - whole).astype(np.float32)[:, None]
        if self.is_streamed:
            self._hold(whole[0], whole[-1] + 1)
            whole -= self._start
        elif self._looped:
            whole %= self.length
        before, after = (
            self._held.take(rows, 0, mode="wrap" if self._looped else "clip")
            for rows in (whole, whole + 1)
        )
        found: Array = before + (after - before) * share
        return found

    def _hold(self, first: int, last: int) -> None:
        blocks, end = [self._held], self._start + len(self._held)
        while end <= last and (block := next(self._blocks, None)) is not None:
            blocks.append(block)
            end += len(block)
        self._held, self._start = np.concatenate(blocks)[first - self._start :], first
