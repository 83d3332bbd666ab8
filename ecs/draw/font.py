"""The fonts that text is written in."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Self

from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as


@shared
@stored_as("ecs.draw.font.Font")
@dataclass(frozen=True, eq=False)
class Font:
    """A typeface at every size, for `canvas.text(..., font=)` or for `canvas.font`."""

    name: str
    files: tuple[bytes, ...] = field(default=(), repr=False)
    sharp: bool = False

    @classmethod
    def load(
        cls, path: str | PathLike[str], *fallbacks: str | PathLike[str], sharp: bool = False
    ) -> Self:
        """Read a font file. A letter that it lacks comes from the first fallback that has it.

        A `sharp` font is never smoothed, however far the camera or the window enlarges it.
        """
        paths = [Path(each) for each in (path, *fallbacks)]
        name = ", ".join(each.name for each in paths)
        return cls(name, tuple(each.read_bytes() for each in paths), sharp)


BUNDLED = Font("bundled")


def checked_font(font: Font) -> Font:
    if not isinstance(font, Font):
        raise TypeError(f"font must be a Font, as Font.load(path) gives, not {font!r}")
    return font
