"""What a sound file says of itself, before it is decoded."""

import math
import struct
from typing import NamedTuple

from ecs.sound.sound import RATE

_CHUNK = struct.Struct("<4sI")
_FIRST_CHUNK = 12
_FORMAT = struct.Struct("<2xHIIHH")
_VORBIS_RATE = struct.Struct("<12xI")
_OGG_POSITION = struct.Struct("<6xq")


class _Wav(NamedTuple):
    sample_bytes: int
    channels: int = 0
    rate: int = 0
    byte_rate: int = 0
    block: int = 0
    bits: int = 0


def claimed_seconds(data: bytes) -> float | None:
    """How long a WAV or Ogg Vorbis file says it is, or None if it is neither."""
    try:
        if data.startswith(b"RIFF"):
            return len(data) / _read_wav(data).byte_rate
        if data.startswith(b"OggS"):
            (rate,) = _VORBIS_RATE.unpack_from(data, data.index(b"\x01vorbis"))
            (length,) = _OGG_POSITION.unpack_from(data, data.rindex(b"OggS\0"))
            return max(int(length), 0) / int(rate)
    except (ValueError, ZeroDivisionError, struct.error):
        pass
    return None


def is_empty_wav(data: bytes) -> bool:
    """Whether it would not make one sample at `RATE`."""
    if not data.startswith(b"RIFF"):
        return False
    wav = _read_wav(data)
    least = max(wav.block, wav.channels * wav.bits // 8 * math.ceil(wav.rate / RATE), 1)
    return not wav.channels or wav.sample_bytes < least


def _read_wav(data: bytes) -> _Wav:
    """Chunk by chunk, since a recorder's notes may come first and hold any text."""
    chunks: dict[bytes, memoryview] = {}
    at = _FIRST_CHUNK
    while at + _CHUNK.size <= len(data):
        kind, size = _CHUNK.unpack_from(data, at)
        at += _CHUNK.size
        if kind in (b"fmt ", b"data"):
            chunks.setdefault(kind, memoryview(data)[at : at + size])
        at += size + size % 2
    form = chunks.get(b"fmt ", b"")
    fields = _FORMAT.unpack_from(form) if len(form) >= _FORMAT.size else ()
    return _Wav(len(chunks.get(b"data", b"")), *fields)
