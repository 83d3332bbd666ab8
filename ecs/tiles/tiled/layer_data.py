"""Decodes a tile layer's cells."""

import base64
import sys
import zlib
from typing import Any

import numpy as np

from ecs._util.arrays import Array
from ecs.tiles.tile import FLIP_BITS
from ecs.tiles.tiled import schema

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A global tile id, or gid, has the three flips at its top, and then a bit for hexagonal maps.
_FLIPS_SHIFT, _NUMBER_MASK = 29, 2**28 - 1
_DECOMPRESSORS: dict[str, Any] = {
    "zlib": zlib.decompressobj,
    "gzip": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    "zstd": zstd.ZstdDecompressor,
}


def chunks_of(layer: schema.Layer, *, infinite: bool) -> list[schema.Chunk]:
    if infinite and (layer.chunks or not layer.data or str(layer.data).isspace()):
        return layer.chunks
    return [schema.Chunk(0, 0, layer.width, layer.height, layer.data or [])]


def read_codes(layer: schema.Layer, chunk: schema.Chunk) -> Array:
    count = chunk.width * chunk.height
    if isinstance(chunk.data, str) and layer.encoding == "base64":
        gids = _from_base64(chunk.data, layer.compression, count)
    else:
        gids = _from_numbers(chunk.data)
    if len(gids) != count:
        found = "more" if len(gids) > count else f"{len(gids):,}"
        raise ValueError(f"it should have {count:,} cells, but its data holds {found}")
    return np.reshape(as_codes(gids), (chunk.height, chunk.width))


def as_codes(gids: Any) -> Any:
    """Of one gid or an array. An empty cell has no flips."""
    numbers = gids & _NUMBER_MASK
    return (numbers << FLIP_BITS | gids >> _FLIPS_SHIFT) * (numbers != 0)


def _from_numbers(data: str | list[Any]) -> Array:
    try:
        if isinstance(data, str):
            data = data.replace(",", " ").split()
        return np.fromiter(map(int, data), np.uint32, len(data))
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"its data is damaged: {error}") from None


def _from_base64(text: str, compression: str, count: int) -> Array:
    if compression and compression not in _DECOMPRESSORS:
        raise ValueError(f"its compression is {compression!r}, and not zlib, gzip or zstd")
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if compression:
            decompressor = _DECOMPRESSORS[compression]()
            data = decompressor.decompress(data, 4 * (count + 1))  # enough to see an excess
            if not decompressor.eof and len(data) <= 4 * count:
                raise ValueError("it is cut short")
        return np.frombuffer(data, "<u4")
    except (zlib.error, zstd.ZstdError, ValueError) as error:
        raise ValueError(f"its data is damaged: {error}") from None
