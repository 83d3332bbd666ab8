"""The fonts that text is written in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from pathlib import Path, PurePath
from weakref import WeakValueDictionary

from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as


@shared
@stored_as("ecs.draw.font.Font")
@dataclass(frozen=True, eq=False)
class Font:
    """A typeface at every size, for `canvas.text(..., font=)` or for `canvas.font`.

    Get one from `Font.load`, `Font.pixel` or `Font.default`.

    Example:
        ```python
        from ecs import Canvas, Font

        canvas = Canvas((320, 180))
        canvas.font = Font.pixel()  # or Font.load("fonts/runes.ttf")
        canvas.text("Lives: 3", 4, 4, size=8, screen=True)
        ```
    """

    name: str
    files: tuple[bytes, ...] = field(default=(), repr=False, compare=False)  # not in digests
    sharp: bool = False

    @staticmethod
    def load(
        path: str | PathLike[str], *fallbacks: str | PathLike[str], sharp: bool = False
    ) -> "Font":
        """Read a font file. A letter that it lacks comes from the first fallback that has it.

        A `sharp` font is never smoothed: the camera and the window enlarge its pixels. A bitmap
        font, such as a `.bdf`, is always sharp.
        """
        return font_of({each: each.read_bytes() for each in map(Path, (path, *fallbacks))}, sharp)

    @staticmethod
    def default() -> "Font":
        """The smooth font that a canvas starts with."""
        return BUNDLED

    @staticmethod
    def pixel() -> "Font":
        """A sharp font for pixel art. Its pixels are `size // 8` across, and at least 1."""
        return _PIXEL


BUNDLED = Font("default")
_PIXEL = Font("pixel", sharp=True)
# Caches are by font, so one that is loaded again in every frame must be the same object.
_loaded = WeakValueDictionary[tuple[str, tuple[bytes, ...], bool], Font]()


def font_of(files: Mapping[PurePath, bytes], sharp: bool = False) -> Font:
    from ecs.draw.lettering.shaped import is_bitmap_font

    bitmaps = [is_bitmap_font(*each) for each in files.items()]
    sharp = sharp or bitmaps[0]
    name = ", ".join(each.name for each in files) + (" (sharp)" if sharp else "")
    key = name, tuple(files.values()), sharp
    return _loaded.setdefault(key, Font(*key))


@lru_cache(maxsize=32)
def with_fallback(font: Font, fallback: Font) -> Font:
    return Font(f"{font.name}, {fallback.name}", font.files + fallback.files, font.sharp)


def checked_font(font: Font) -> Font:
    if not isinstance(font, Font):
        raise TypeError(f"font must be a Font, as Font.load(path) gives, not {font!r}")
    return font
