"""Sound files into samples, by way of libsndfile."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

import numpy as np
import soundfile  # type: ignore[import-untyped]

from ecs._util.arrays import Array
from ecs.sound.resampling import resampled
from ecs.sound.sound import RATE
from ecs.sound.spool import Spool, SpoolReader

MOST_HOURS = 3
MOST_SAMPLES = 2**30
HIGHEST_RATE = 768_000
_UNKNOWN_LENGTH = 2**63 - 1
_BLOCK = 4096

# Where each channel of a surround file is heard: front Left and Right, rear left and right, Centre.
_LAYOUTS = ("LRC", "LRlr", "LRClr", "LRCClr", "LRCCClr", "LRCClrlr")
_OGG_LAYOUTS = ("LCR", "LRlr", "LCRlr", "LCRlrC", "LCRlrCC", "LCRlrlrC")
_GAINS = {"L": (1, 0), "R": (0, 1), "l": (0.707, 0), "r": (0, 0.707), "C": (0.707, 0.707)}


class Size(NamedTuple):
    """How long a file says that it is, and how many samples that is in all its channels."""

    seconds: float
    samples: int


@dataclass(frozen=True, slots=True)
class Stream:
    """A file that is known to decode, and how many samples of each channel it has at `rate`."""

    file: Spool
    rate: int
    frames: int

    @classmethod
    def of(cls, file: Spool) -> "Stream":
        """Decode it once and keep nothing, so that damage shows now and the length is exact."""
        with _Decoder(SpoolReader(file)) as decoder:
            decoder.size()
            frames = sum(map(len, decoder.decoded()))
            if not frames:
                raise ValueError("it has no samples")
            if frames < decoder.frames and decoder.format != "MP3":  # whose length may be a guess
                raise ValueError("it is damaged or cut short")
            return cls(file, decoder.samplerate, frames)

    def __len__(self) -> int:
        """How many samples it has at `RATE`."""
        return max(1, round(self.frames * RATE / self.rate))

    def __iter__(self) -> Iterator[Array]:
        """Stereo blocks at `RATE`, from the start."""
        with _Decoder(SpoolReader(self.file)) as decoder:
            blocks = decoder.decoded()
            if decoder.channels > 2:
                gains = _downmix(decoder.channels, decoder.format)
                blocks = (block @ gains for block in blocks)
            if self.rate != RATE:
                blocks = resampled(blocks, self.frames, len(self), self.rate / RATE)
            for block in blocks:
                yield np.broadcast_to(block.clip(-1, 1), (len(block), 2))


def size_of(file: IO[bytes]) -> Size:
    """Read only the header. Raises `ValueError` if the file is no sound, or is past a limit."""
    with (decoder := _Decoder(file)):
        return decoder.size()


class _Decoder(soundfile.SoundFile):  # type: ignore[misc]
    def __init__(self, file: IO[bytes] | SpoolReader) -> None:
        try:
            super().__init__(file)
        except soundfile.LibsndfileError as error:
            raise ValueError("it is no WAV, Ogg, FLAC or MP3 file, or it is damaged") from error

    def seekable(self) -> bool:
        """soundfile would seek after each read, and in MP3 and Ogg a seek garbles what follows."""
        return False

    def size(self) -> Size:
        size = Size(self.frames / self.samplerate, self.frames * self.channels)
        if self.frames == _UNKNOWN_LENGTH:
            raise ValueError("it does not say how long it is, so it may be cut short")
        if self.samplerate > HIGHEST_RATE:
            raise ValueError(f"it is over the limit of {HIGHEST_RATE} samples a second")
        if size.seconds > MOST_HOURS * 3600 or size.samples > MOST_SAMPLES:
            raise ValueError(
                f"it is over the limit of {MOST_HOURS} hours, or {MOST_SAMPLES} samples"
            )
        return size

    def decoded(self) -> Iterator[Array]:
        left = self.frames  # and no further, since a tag may follow the samples
        try:
            while len(block := self.read(min(left, _BLOCK), "float32", always_2d=True)):
                left -= len(block)
                if not np.isfinite(block).all():
                    raise ValueError("it has samples that are not finite")
                yield block
        except soundfile.LibsndfileError as error:
            raise ValueError("it is damaged or cut short") from error


def _downmix(channels: int, container: str) -> Array:
    """Each channel's gain on the left and on the right. Together they cannot clip."""
    layouts = _OGG_LAYOUTS if container == "OGG" else _LAYOUTS
    layout = next((each for each in layouts if len(each) == channels), "C" * channels)
    gains = np.array([_GAINS[place] for place in layout], np.float32)
    scaled: Array = gains / gains.sum(axis=0)
    return scaled
