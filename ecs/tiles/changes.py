"""The cells that have changed in play."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from ecs._util.arrays import Array
from ecs._util.stored_names import stored_as
from ecs.tiles.layers import TileLayer, Window

_SIDE = 16
_UNCHANGED = 2**32 - 1
_BLANK = b"\xff" * 4 * _SIDE * _SIDE


@stored_as("ecs.tiles.Changes")
@dataclass(slots=True)
class Changes:
    """Squares of codes, by their layer's id and their place. Snapshots share the bytes."""

    chunks: dict[tuple[int, int, int], bytes] = field(default_factory=dict, compare=False)
    checksum: int = 0  # of the chunks, which a recording would otherwise hash in every step

    def code(self, layer: TileLayer, column: int, row: int) -> int:
        if chunk := self.chunks.get((layer.id, column // _SIDE, row // _SIDE)):
            code: int = _square(chunk).item(row % _SIDE, column % _SIDE)
            if code != _UNCHANGED:
                return code
        return int(layer.codes[row, column])

    def put(self, layer: TileLayer, column: int, row: int, code: int) -> None:
        key = layer.id, column // _SIDE, row // _SIDE
        before = self.chunks.pop(key, _BLANK)
        square = _square(before).copy()
        square[row % _SIDE, column % _SIDE] = (
            _UNCHANGED if code == layer.codes[row, column] else code
        )
        if (chunk := square.tobytes()) != _BLANK:
            self.chunks[key] = chunk
        self.checksum ^= _hashed(key, before) ^ _hashed(key, chunk)

    def codes(self, layer: TileLayer, window: Window) -> Array:
        codes = layer.codes[window.slices]
        if not self.chunks:
            return codes
        codes = codes.astype(np.uint32)
        across = range(window.left // _SIDE, -(-window.right // _SIDE))
        down = range(window.top // _SIDE, -(-window.bottom // _SIDE))
        for x, y in product(across, down):
            if chunk := self.chunks.get((layer.id, x, y)):
                place = Window(0, 0, _SIDE, _SIDE).moved(x * _SIDE, y * _SIDE)
                inside = place.clipped(window)
                part = _square(chunk)[inside.moved(-place.left, -place.top).slices]
                target = codes[inside.moved(-window.left, -window.top).slices]
                np.copyto(target, part, where=part != _UNCHANGED)
        return codes

    def each(self) -> Iterator[tuple[int, int, int, int]]:
        """The layer's id, the column, the row and the code."""
        for (layer, x, y), chunk in self.chunks.items():
            square = _square(chunk)
            for row, column in np.argwhere(square != _UNCHANGED).tolist():
                yield layer, x * _SIDE + column, y * _SIDE + row, square.item(row, column)


def _hashed(key: tuple[int, int, int], chunk: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(b"%d %d %d" % key + chunk, digest_size=7).digest())


def _square(chunk: bytes) -> Array:
    return np.frombuffer(chunk, "<u4").reshape(_SIDE, _SIDE)
