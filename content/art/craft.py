"""A craft comes with a white `_flash` for hits and an `_outline` for rare ones."""

from collections.abc import Callable, Iterator

from ecs import Array, Image

from .sheet import WHITE, Sheet


def craft(recipe: Callable[[Sheet], Array], half: float = 23) -> Iterator[Image]:
    """The recipe draws on a sheet that reaches `half` from its centre, and returns its outline."""
    sheet = Sheet(half)
    silhouette = recipe(sheet)
    yield sheet.image(recipe.__name__)
    yield from overlays(recipe.__name__, silhouette, half)


def overlays(name: str, silhouette: Array, half: float) -> Iterator[Image]:
    flash = Sheet(half).glow(silhouette, WHITE, reach=6).fill(silhouette - 0.6)
    yield flash.image(f"{name}_flash")
    edge = abs(silhouette - 3.2) - 0.7
    yield Sheet(half).glow(edge, WHITE, reach=3).fill(edge).image(f"{name}_outline")
