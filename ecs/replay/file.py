"""A replay on disk: gzipped lines of JSON, which are a stamp, a header and then the frames."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar, get_origin

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ecs._util.files import write_atomically
from ecs.replay.frames import StoredFrame
from ecs.snapshots.migrations import Versions

FORMAT = 2  # which differs from 1 only in how its checks hash an object graph
SIZE_LIMIT = 128 * 2**20  # bytes, unpacked
MOST_FRAMES = 5_000_000
MOST_VALUES = 1_000_000  # in one line, since only a line at a time is made into objects

_SIGNATURE = "hitstop replay"
_GZIP_MAGIC = b"\x1f\x8b"
_DAMAGE = (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError)

Seconds: TypeAlias = Annotated[float, Meta(gt=0)]
Pixels: TypeAlias = Annotated[int, Meta(gt=0, le=2**15)]
T = TypeVar("T")


class ReplayError(ValueError):
    """A file cannot be read or written as a replay. The message names it, and says why."""


class _Stamp(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class Header(Struct, kw_only=True):
    """The app's arguments, the game's `setup`, and how the recording ended.

    `steps` counts those that were finished. There is no last `digest` in mid-frame or mid-rewind.
    """

    versions: Versions = {}
    step: Seconds
    max_frame: Seconds
    seed: int
    size: tuple[Pixels, Pixels]
    pixel_art: bool = False
    setup: Any
    steps: Annotated[int, Meta(ge=0)] = 0
    digest: str | None = None
    crash: str | None = None
    stopped_by: str | None = None


def to_plain(value: object) -> Any:
    """What JSON can hold of a setup or a command. Raises `TypeError` or `ValueError`."""
    plain = _spelt_out(msgspec.to_builtins(value, enc_hook=from_numpy))
    if _has_too_many_values(msgspec.json.encode(plain), MOST_VALUES // 2):
        raise ValueError(f"it holds more than {MOST_VALUES // 2:,} values")
    return plain


def check_playable(frame: StoredFrame) -> None:
    """Raise unless the frame can be written and read back."""
    line = msgspec.json.encode(frame, enc_hook=from_numpy)
    if _has_too_many_values(line, MOST_VALUES // 2):
        raise ValueError(f"it holds more than {MOST_VALUES // 2:,} values")
    msgspec.json.decode(line, type=StoredFrame)


def from_numpy(value: object) -> Any:
    """An id or a number that a host took from a column is numpy's."""
    if not isinstance(value, np.generic | np.ndarray):
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return value.tolist()


def from_plain(data: Any, kind: type[T]) -> T:
    """Not strict, so that a float is read from its spelling."""
    return msgspec.convert(data, kind, strict=False, dec_hook=_to_numpy)


def frames_in(lines: bytes) -> Iterator[StoredFrame]:
    """One at a time, since a frame takes many times the memory of its line."""
    return map(msgspec.json.Decoder(StoredFrame).decode, filter(bytes.strip, io.BytesIO(lines)))


def read(file: Path) -> tuple[int, Header, bytes, float]:
    """The format's version, the header, the frames' lines, and their length in seconds."""
    try:
        version, rest = _unpack(file)
        header, _, lines = rest.partition(b"\n")
        if lines.count(b"\n") > MOST_FRAMES:
            raise ReplayError(f"{file} has more than the limit of {MOST_FRAMES:,} frames")
        if any(
            _has_too_many_values(line, MOST_VALUES) for line in chain([header], io.BytesIO(lines))
        ):
            raise ReplayError(f"{file} has more than the limit of {MOST_VALUES:,} values in a line")
        seconds = sum(frame.dt for frame in frames_in(lines))  # which checks every frame
        return version, msgspec.json.decode(header, type=Header), lines, seconds
    except EOFError:
        raise ReplayError(f"{file} is cut short") from None
    except _DAMAGE as error:
        raise ReplayError(f"{file} is damaged: {error}") from None
    except OSError as error:
        raise ReplayError(f"{file} cannot be read: {error.strerror}") from None


def write(file: Path, header: Header, frames: bytearray) -> None:
    head = msgspec.json.Encoder(enc_hook=from_numpy).encode_lines(
        [_Stamp(_SIGNATURE, FORMAT), header]
    )
    try:
        write_atomically(file, gzip.compress(head + frames, compresslevel=6, mtime=0))
    except OSError as error:
        raise ReplayError(f"{file} cannot be written: {error.strerror}") from None


def _has_too_many_values(line: bytes, most: int) -> bool:
    """Each value but the first comes after one of these marks."""
    return len(line) > most and sum(map(line.count, (b",", b"[", b"{"))) > most


def _to_numpy(kind: Any, data: Any) -> Any:
    kind = get_origin(kind) or kind
    if not (isinstance(kind, type) and issubclass(kind, np.generic | np.ndarray)):
        return data  # msgspec checks that it is one
    return np.array(data) if kind is np.ndarray else kind(data)


def _spelt_out(data: Any) -> Any:
    """JSON has no infinity, and would have a null in its place."""
    if isinstance(data, dict):
        return {key: _spelt_out(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_spelt_out, data))
    return str(data) if isinstance(data, float) and not math.isfinite(data) else data


def _unpack(file: Path) -> tuple[int, bytes]:
    """The stamp's version, and all that follows it."""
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
    return stamp.version, rest
