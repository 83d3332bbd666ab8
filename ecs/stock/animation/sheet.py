"""`SpriteSheet`: a picture cut into frames, and the clips that are made of them."""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias
from weakref import WeakValueDictionary

from ecs._util.arrays import Array
from ecs._util.revisions import with_revision, without_revision
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs._util.text import did_you_mean
from ecs.draw import Image
from ecs.stock.animation.aseprite import Export
from ecs.stock.animation.clip import DEFAULT, Clip
from ecs.stock.animation.cutting import grid_cells

File: TypeAlias = str | PathLike[str]


@shared
@stored_as("ecs.stock.animation.SpriteSheet")
@dataclass(frozen=True, eq=False, repr=False)
class SpriteSheet:
    """Frames and named clips. Make one with `grid` or `aseprite`, and get a clip as `sheet["run"]`.

    Example:
        ```python
        import numpy as np
        from ecs import Clip, Image, SpriteSheet

        picture = Image("hero", np.full((16, 96, 4), 255, np.uint8))  # or a file's path
        clips = {"run": range(4), "slash": Clip([4, 5], fps=12, loop=False)}
        HERO = SpriteSheet.grid(picture, 16, 16, clips)
        assert HERO["slash"].frames == (4, 5)
        ```
    """

    name: str = field(compare=False)
    """The name that you gave or its picture's, and a hash of its contents."""
    frames: tuple[Image, ...] = field(compare=False)
    """Each frame as an image, which any `Sprite` can show."""
    clips: dict[str, Clip] = field(compare=False)
    """By label."""

    @staticmethod
    def grid(
        image: Image | File,
        w: int,
        h: int,
        clips: Mapping[str, Clip | Iterable[int]] | None = None,
        *,
        fps: float = 10,
        margin: int = 0,
        spacing: int = 0,
        name: str | None = None,
    ) -> SpriteSheet:
        """Cut a picture into frames of `w` by `h` pixels, numbered from 0, row by row.

        `margin` is the pixels before the first row and column, and `spacing` those between frames.
        A clip that is only frame numbers loops at `fps`.
        """
        image = _loaded(image)
        cells = grid_cells(image, w, h, margin, spacing)
        made = {
            label: clip if isinstance(clip, Clip) else Clip(clip, fps)
            for label, clip in (clips or {DEFAULT: range(len(cells))}).items()
        }
        return _sheet(name, image, cells, made)

    @staticmethod
    def aseprite(
        file: File,
        *,
        once: Collection[str] = (),
        events: Mapping[str, Mapping[int, str]] | None = None,
        image: Image | File | None = None,
        name: str | None = None,
    ) -> SpriteSheet:
        """Read the JSON of Aseprite's Export Sprite Sheet, and its picture. Each tag is a clip.

        The tags in `once` do not loop. `events` has each tag's, as `{"slash": {2: "hit"}}`.
        `image` takes the place of the picture that the file names.
        """
        file, once = Path(file), [once] if isinstance(once, str) else once
        try:
            export = Export.read(file)
            image = _loaded(image or export.image_file(file))
            cells, clips = export.cells(image), export.clips(once, events or {})
        except ValueError as error:
            raise ValueError(f"cannot read {file}: {error}") from None
        return _sheet(name, image, cells, clips)

    def __getitem__(self, label: str) -> Clip:
        """The clip of this label."""
        try:
            return self.clips[label]
        except KeyError:
            hint = did_you_mean(str(label), self.clips) or f"; it has {', '.join(self.clips)}"
            name = without_revision(self.name)
            raise KeyError(f"the sheet {name} has no clip {label!r}{hint}") from None

    def __contains__(self, label: str) -> bool:
        return label in self.clips

    def __repr__(self) -> str:
        return f"<SpriteSheet {self.name}: {', '.join(self.clips)}>"


def _loaded(image: Image | File) -> Image:
    return image if isinstance(image, Image) else Image.load(image)


# A world refuses two clips of one name, so a sheet that is loaded again is made only once.
_sheets = WeakValueDictionary[str, SpriteSheet]()


def _sheet(
    name: str | None, image: Image, cells: Sequence[Array], clips: Mapping[str, Clip]
) -> SpriteSheet:
    name = name or without_revision(image.name)
    for label, clip in clips.items():
        _check_clip(label, clip, name, len(cells))
    revision = _revision(image, cells, clips)
    if known := _sheets.get(with_revision(name, revision)):
        return known
    frames = tuple(
        replace(image, name=with_revision(f"{name}[{number}]", revision), pixels=cell)
        for number, cell in enumerate(cells)
    )
    sheet = SpriteSheet(with_revision(name, revision), frames, {})
    for label, clip in clips.items():
        own = sheet.clips[label] = copy.copy(clip)
        own.name, own.label, own.sheet = with_revision(f"{name}:{label}", revision), label, sheet
    _sheets[sheet.name] = sheet
    return sheet


def _revision(image: Image, cells: Sequence[Array], clips: Mapping[str, Clip]) -> str:
    timings = [
        (label, clip.frames, clip.durations, clip.ping_pong, clip.repeat, clip.events)
        for label, clip in clips.items()
    ]
    shapes = [cell.shape for cell in cells]
    contents = hashlib.sha256(ascii((image.density, image.sharp, shapes, timings)).encode())
    for cell in cells:
        contents.update(cell.tobytes())
    return contents.hexdigest()


def _check_clip(label: str, clip: Clip, name: str, count: int) -> None:
    if not isinstance(label, str):
        raise TypeError(f"a clip's label must be a string, not {label!r}")
    for frame in clip.frames:
        if not 0 <= frame < count:
            raise ValueError(
                f"the clip {label!r} shows frame {frame}, but {name} has frames 0 to {count - 1}"
            )
