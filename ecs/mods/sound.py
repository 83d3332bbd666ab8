"""The sound files of mods."""

import io
import struct

from ecs.mods.problems import Mistake
from ecs.sound import Sound

_WAV_BYTE_RATE = struct.Struct("<16xI")
_VORBIS_RATE = struct.Struct("<12xI")
_OGG_POSITION = struct.Struct("<6xq")


def claimed_seconds(data: bytes) -> float | None:
    """How long a WAV or Ogg Vorbis file says it is, or None if it is neither."""
    try:
        if data.startswith(b"RIFF"):
            (rate,) = _WAV_BYTE_RATE.unpack_from(data, data.index(b"fmt "))
            return len(data) / int(rate)
        if data.startswith(b"OggS"):
            (rate,) = _VORBIS_RATE.unpack_from(data, data.index(b"\x01vorbis"))
            (length,) = _OGG_POSITION.unpack_from(data, data.rindex(b"OggS\0"))
            return max(int(length), 0) / int(rate)
    except (ValueError, ZeroDivisionError, struct.error):
        pass
    return None


def decode_sound(name: str, file: str, data: bytes) -> Sound:
    if claimed_seconds(data) is None:
        raise Mistake("is neither a WAV nor an Ogg Vorbis file", file=file)
    try:
        return Sound.load(name, io.BytesIO(data))
    except ValueError as error:
        raise Mistake(str(error), file=file) from None
