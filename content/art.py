"""What the recipes for Stillfire's pictures share. All pictures face +x."""

from collections.abc import Callable, Iterator

from ecs import Array, Image
from ecs.draw.vector import Drawing

WHITE = 0xFFFFFF


def craft(recipe: Callable[[Drawing], Array], half: float = 23) -> Iterator[Image]:
    """A ship's or an enemy's sprite and its overlays. The recipe returns the shape that it drew."""
    drawing = Drawing(half)
    silhouette = recipe(drawing)
    yield drawing.image(recipe.__name__)
    yield from overlays(recipe.__name__, silhouette, half)


def overlays(name: str, silhouette: Array, half: float) -> Iterator[Image]:
    """A white `_flash` for hits, and an `_outline` for rare enemies."""
    flash = Drawing(half).glow(silhouette, WHITE, reach=6).fill(silhouette - 0.6)
    yield flash.image(f"{name}_flash")
    edge = abs(silhouette - 3.2) - 0.7
    yield Drawing(half).glow(edge, WHITE, reach=3).fill(edge).image(f"{name}_outline")
