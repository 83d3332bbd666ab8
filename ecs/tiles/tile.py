"""One tile of a tileset, and the numbers that stand for tiles in a layer."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.draw import Image

# A layer holds codes. A code is a tile's number in the map, or 0 for none, and then its flips.
FLIP_BITS = 3
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 4, 2, 1


@shared
@stored_as("ecs.tiles.Tile")
@dataclass(frozen=True, slots=True)
class Tile:
    """A tile of a tileset. `id`, `class_name` and `properties` are as Tiled shows them.

    `image` is not flipped. `flip_diagonal` swaps x and y, before the other two flips.
    """

    tileset: str
    id: int
    class_name: str = field(compare=False)
    properties: dict[str, Any] = field(compare=False)
    image: Image = field(compare=False, repr=False)
    flip_x: bool = False
    flip_y: bool = False
    flip_diagonal: bool = False

    def flipped(self, *, x: bool = False, y: bool = False, diagonal: bool = False) -> Self:
        """The same tile with exactly these flips."""
        return replace(self, flip_x=x, flip_y=y, flip_diagonal=diagonal)
