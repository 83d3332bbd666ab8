"""Reads the JSON that Aseprite exports with a sheet, in its Hash or its Array layout."""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from ecs._util.arrays import Array
from ecs._util.text import did_you_mean
from ecs.draw import Image
from ecs.stock.animation.clip import DEFAULT, Clip
from ecs.stock.animation.cutting import MOST_FRAMES, untrimmed

_MOST_PIXELS = 2**27  # of all frames together, once they are untrimmed: 512 MiB
_NUMBER = re.compile(r"([0-9]+)")

_Natural: TypeAlias = Annotated[int, Meta(ge=0)]
_Positive: TypeAlias = Annotated[int, Meta(gt=0)]


class _Size(Struct):
    w: _Positive
    h: _Positive


class _Rect(Struct):
    x: _Natural
    y: _Natural
    w: _Natural
    h: _Natural


class _Frame(Struct, rename="camel"):
    frame: _Rect
    sprite_source_size: _Rect
    source_size: _Size
    duration: _Positive  # milliseconds
    rotated: bool = False


class _Tag(Struct):
    name: str
    first: _Natural = msgspec.field(name="from")
    last: _Natural = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: _Natural = 0  # written as text, and left out when it is 0, which is for ever

    def __post_init__(self) -> None:
        self.name = unicodedata.normalize("NFC", self.name)  # as it is typed in code


class _Meta(Struct, rename="camel"):
    size: _Size
    image: str = ""
    frame_tags: list[_Tag] = []


class Export(Struct):
    frames: Annotated[list[_Frame], Meta(min_length=1, max_length=MOST_FRAMES)]
    meta: _Meta

    @classmethod
    def read(cls, file: Path) -> "Export":
        try:
            data = json.loads(file.read_bytes(), object_pairs_hook=_object)
            return msgspec.convert(data, cls, strict=False)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise ValueError(
                f"it is not the JSON of Aseprite's Export Sprite Sheet: {error}"
            ) from None

    def image_file(self, file: Path) -> Path:
        """Old versions wrote the whole path, as it was on the artist's machine."""
        image = PureWindowsPath(self.meta.image or file.with_suffix(".png").name)
        return file.parent / (image.name if image.anchor else image.as_posix())

    def cells(self, image: Image) -> list[Array]:
        (height, width), size = image.pixels.shape[:2], self.meta.size
        if (width, height) != (size.w, size.h):
            raise ValueError(
                f"it describes a picture of {size.w} x {size.h}, but {image.name} is "
                f"{width} x {height}; export both again"
            )
        areas = (each.source_size.w * each.source_size.h for each in self.frames)
        if (pixels := sum(areas)) > _MOST_PIXELS:  # portable: integers
            raise ValueError(f"its frames have {pixels} pixels, and the limit is {_MOST_PIXELS}")
        return [_cell(image, number, frame) for number, frame in enumerate(self.frames)]

    def clips(
        self, once: Collection[str], events: Mapping[str, Mapping[int, str]]
    ) -> dict[str, Clip]:
        clips: dict[str, Clip] = {}
        for tag in self.meta.frame_tags or [_Tag(DEFAULT, 0, len(self.frames) - 1)]:
            if tag.name in clips:
                raise ValueError(f"two tags are named {tag.name!r}; rename one")
            try:
                clips[tag.name] = self._clip(tag, tag.name not in once, events.get(tag.name, {}))
            except ValueError as error:
                raise ValueError(f"tag {tag.name!r}: {error}") from None
        for name in *once, *events:
            if name not in clips:
                raise ValueError(f"it has no tag {name!r}{did_you_mean(name, clips)}")
        return clips

    def _clip(self, tag: _Tag, loop: bool, events: Mapping[int, str]) -> Clip:
        if not tag.first <= tag.last < len(self.frames):
            raise ValueError(
                f"it spans frames {tag.first} to {tag.last}, and there are {len(self.frames)}; "
                'export all frames, with "Ignore Empty" off'
            )
        frames = range(tag.first, tag.last + 1)[:: -1 if "reverse" in tag.direction else 1]
        return Clip(
            frames,
            durations=[self.frames[each].duration / 1000 for each in frames],
            loop=loop,
            ping_pong="pingpong" in tag.direction,
            repeat=(tag.repeat or None) if loop else None,
            events=events,
        )


def _object(pairs: list[tuple[str, Any]]) -> Any:
    """Makes a Hash an Array. Names may repeat in it, and a dict would lose those frames."""
    if pairs and all(isinstance(value, dict) and "sourceSize" in value for _, value in pairs):
        return [value for _, value in _in_order(pairs)]
    return dict(pairs)


def _in_order(frames: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """A tool that sorts keys puts "hero 10" before "hero 2"."""
    names = [_NUMBER.split(name) for name, _ in frames]
    if min(map(len, names)) == 1 or len({(*parts[:-2], parts[-1]) for parts in names}) > 1:
        return frames
    return sorted(frames, key=lambda frame: int(_NUMBER.split(frame[0])[-2]))


def _cell(image: Image, number: int, frame: _Frame) -> Array:
    rect, place, size = frame.frame, frame.sprite_source_size, frame.source_size
    if frame.rotated:
        raise ValueError(f"frame {number} is rotated; pack the sheet with no rotation")
    part = image.pixels[rect.y : rect.y + rect.h, rect.x : rect.x + rect.w]
    if part.shape[:2] != (rect.h, rect.w):
        raise ValueError(f"frame {number} reaches outside {image.name}")
    # "Inner padding" widens `frame` alike on every side, and leaves `spriteSourceSize` as it is.
    padding = max(min(rect.w - place.w, rect.h - place.h) // 2, 0)
    part = part[padding : rect.h - padding, padding : rect.w - padding]
    return untrimmed(part, place.x, place.y, size.w, size.h)
