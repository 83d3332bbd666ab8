"""A replay on disk: gzipped lines of JSON, which are a stamp, a header and then the frames."""

import gzip
import math
import zlib
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from ecs.atomic import write_atomically
from ecs.migrations import Versions
from ecs.replay.frames import Frame

FORMAT = 1
SIZE_LIMIT = 128 * 2**20  # bytes, unpacked

_SIGNATURE = "hitstop replay"
_GZIP_MAGIC = b"\x1f\x8b"
_DAMAGE = (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError)

Seconds: TypeAlias = Annotated[float, Meta(gt=0)]
Pixels: TypeAlias = Annotated[int, Meta(gt=0)]
T = TypeVar("T")


class ReplayError(ValueError):
    """A file cannot be read or written as a replay. The message names it, and says why."""


class _Stamp(Struct):
    format: str
    version: int


class Header(Struct, kw_only=True):
    """The app's arguments, the game's `setup`, and how the recording ended.

    `steps` counts those that were finished. There is no last `digest` in mid-frame or mid-rewind.
    """

    versions: Versions = {}
    step: Seconds
    max_frame: Seconds
    seed: int
    size: tuple[Pixels, Pixels]
    setup: Any
    steps: Annotated[int, Meta(ge=0)] = 0
    digest: str | None = None
    crash: str | None = None
    stopped_by: str | None = None


def to_plain(value: object) -> Any:
    """What JSON can hold of a setup or a command."""
    return _spelt_out(msgspec.to_builtins(value))


def from_plain(data: Any, kind: type[T]) -> T:
    """Not strict, so that a float is read from its spelling."""
    return msgspec.convert(data, kind, strict=False)


def read(file: Path) -> tuple[Header, list[Frame]]:
    try:
        header, _, frames = _unpack(file).partition(b"\n")
        return (
            msgspec.json.decode(header, type=Header),
            msgspec.json.Decoder(Frame).decode_lines(frames),
        )
    except EOFError:
        raise ReplayError(f"{file} is cut short") from None
    except _DAMAGE as error:
        raise ReplayError(f"{file} is damaged: {error}") from None
    except OSError as error:
        raise ReplayError(f"{file} cannot be read: {error.strerror}") from None


def write(file: Path, header: Header, frames: bytearray) -> None:
    head = msgspec.json.Encoder().encode_lines([_Stamp(_SIGNATURE, FORMAT), header])
    try:
        write_atomically(file, gzip.compress(head + frames, compresslevel=6, mtime=0))
    except OSError as error:
        raise ReplayError(f"{file} cannot be written: {error.strerror}") from None


def _spelt_out(data: Any) -> Any:
    """JSON has no infinity, and would have a null in its place."""
    if isinstance(data, dict):
        return {key: _spelt_out(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_spelt_out, data))
    return str(data) if isinstance(data, float) and not math.isfinite(data) else data


def _unpack(file: Path) -> bytes:
    """All that follows the stamp."""
    foreign = ReplayError(f"{file} is not a replay")
    with file.open("rb") as packed:
        if not packed.peek().startswith(_GZIP_MAGIC):
            raise foreign
        stream = gzip.GzipFile(fileobj=packed)
        try:
            stamp = msgspec.json.decode(stream.readline(1024), type=_Stamp)
        except (msgspec.DecodeError, UnicodeError):
            raise foreign from None
        if stamp.format != _SIGNATURE:
            raise foreign
        if stamp.version > FORMAT:
            raise ReplayError(
                f"{file} is from a newer version: its format is {stamp.version}, "
                f"and this reads up to {FORMAT}"
            )
        rest = stream.read(SIZE_LIMIT + 1)
    if len(rest) > SIZE_LIMIT:
        raise ReplayError(f"{file} unpacks to more than the limit of {SIZE_LIMIT >> 20} MiB")
    return rest
