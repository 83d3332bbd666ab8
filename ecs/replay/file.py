"""A replay on disk: gzipped lines of JSON, which are a stamp, a header and then the frames."""

import gzip
import zlib
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from ecs.atomic import write_atomically
from ecs.replay.frames import Frame

VERSION = 1
SIZE_LIMIT = 128 * 2**20  # bytes, unpacked

_FORMAT = "hitstop replay"
_GZIP_MAGIC = b"\x1f\x8b"

Seconds: TypeAlias = Annotated[float, Meta(gt=0)]
Pixels: TypeAlias = Annotated[int, Meta(gt=0)]
Setup = TypeVar("Setup")


class ReplayError(ValueError):
    """A file cannot be read or written as a replay. The message names it, and says why."""


class _Stamp(Struct):
    format: str
    version: int


class Header(Struct, kw_only=True):
    """The app's arguments, the game's `setup`, and how the recording ended.

    `steps` counts those that were finished. There is no last `digest` in mid-frame or mid-rewind.
    """

    step: Seconds
    max_frame: Seconds
    seed: int
    size: tuple[Pixels, Pixels]
    setup: Any
    steps: Annotated[int, Meta(ge=0)] = 0
    digest: str | None = None
    crash: str | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    """A recording, as `load` reads it. Reading runs none of it, and imports nothing."""

    file: Path
    _header: Header
    _frames: list[Frame]

    @classmethod
    def load(cls, file: str | PathLike[str]) -> "Replay":
        """Raises `ReplayError`. The file is never changed."""
        file = Path(file)
        try:
            header, _, frames = _unpack(file).partition(b"\n")
            replay = cls(
                file,
                msgspec.json.decode(header, type=Header),
                msgspec.json.Decoder(Frame).decode_lines(frames),
            )
        except EOFError:
            raise ReplayError(f"{file} is cut short") from None
        except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
            raise ReplayError(f"{file} is damaged: {error}") from None
        except OSError as error:
            raise ReplayError(f"{file} cannot be read: {error.strerror}") from None
        return replay

    @property
    def steps(self) -> int:
        return self._header.steps

    @property
    def seconds(self) -> float:
        """How long it takes to watch."""
        return sum(frame.dt for frame in self._frames)

    @property
    def crash(self) -> str | None:
        """The exception that ended the recording, if one did."""
        return self._header.crash

    def setup(self, kind: type[Setup]) -> Setup:
        """What the recorder was given. A field that `kind` has gained since takes its default."""
        try:
            return msgspec.convert(self._header.setup, kind)
        except msgspec.ValidationError as error:
            raise ReplayError(f"{self.file} is not a replay of this game: {error}") from None


def write(file: Path, header: Header, frames: bytearray) -> None:
    head = msgspec.json.Encoder().encode_lines([_Stamp(_FORMAT, VERSION), header])
    try:
        write_atomically(file, gzip.compress(head + frames, compresslevel=6, mtime=0))
    except OSError as error:
        raise ReplayError(f"{file} cannot be written: {error.strerror}") from None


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
        if stamp.format != _FORMAT:
            raise foreign
        if stamp.version > VERSION:
            raise ReplayError(
                f"{file} is from a newer version: its format is {stamp.version}, "
                f"and this reads up to {VERSION}"
            )
        rest = stream.read(SIZE_LIMIT + 1)
    if len(rest) > SIZE_LIMIT:
        raise ReplayError(f"{file} unpacks to more than the limit of {SIZE_LIMIT >> 20} MiB")
    return rest
