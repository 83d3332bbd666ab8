"""Sprites as quads.

Edges are fitted to pixels here and not in the shader, whose 32-bit floats would now and then round
an edge one way for a tile and the other way for its neighbour.
"""

import numpy as np

from ecs._util.arrays import Array
from ecs.draw.gpu.stream import Kind, Quads, Stream
from ecs.draw.items import Blend, Sprites, columns_of
from ecs.draw.measures import FITTED, SHARP, measures, style
from ecs.draw.pixel_grid import fit, fit_batch

_KINDS = {Blend.NORMAL: float(Kind.SPRITE), Blend.ADD: float(Kind.ADDED)}
# Up to this many sprites, a Python loop costs less than the calls to numpy.
_FEW = 4


def add_letters(stream: Stream, letters: Sprites, entries: Array) -> None:
    """Text is on whole pixels already, and is never flipped."""
    stream.add(len(letters.image), _quads(letters), entries)


def add_sprites(stream: Stream, sprites: Sprites, entries: Array, *, magnify: float) -> None:
    """`entries` says where each of the images is in the atlas."""
    if len(sprites.image) <= _FEW:
        _add_few(stream, sprites, stream.enter(entries), magnify)
        return
    quads, styles = _quads(sprites), measures(sprites.images, sprites.pixel_art).style
    if np.count_nonzero(styles) and np.count_nonzero(styles := styles[sprites.image]):
        quads = _styled(quads, sprites, styles, magnify)
    if _any(sprites.flip_x):
        quads = quads._replace(width=quads.width * (1 - 2 * sprites.flip_x))
    if _any(sprites.flip_y):
        quads = quads._replace(height=quads.height * (1 - 2 * sprites.flip_y))
    stream.add(len(sprites.image), quads, entries)


def _quads(sprites: Sprites) -> Quads:
    return Quads(
        sprites.x, sprites.y, sprites.angle, sprites.scale, sprites.stretch, sprites.tint,
        sprites.opacity, _KINDS[sprites.blend], sprites.image,
    )  # fmt: skip


def _styled(quads: Quads, sprites: Sprites, styles: Array, magnify: float) -> Quads:
    kind = quads.kind + (styles & SHARP != 0) * Kind.SHARP.value
    if (boxes := fit_batch(sprites, styles, magnify)) is None:
        return quads._replace(kind=kind)
    x, y, width, height = map(np.array, (quads.x, quads.y, quads.width, quads.height))
    rows = boxes[0]
    x[rows], y[rows], width[rows], height[rows] = boxes[2:]
    kind[rows] += Kind.FITTED.value
    return quads._replace(x=x, y=y, width=width, height=height, kind=kind)


def _add_few(stream: Stream, sprites: Sprites, first_entry: int, magnify: float) -> None:
    rows = zip(*(column.tolist() for column in columns_of(sprites)), strict=True)
    for index, x, y, angle, scale, tint, opacity, stretch, flip_x, flip_y in rows:
        image, kind, width, height = sprites.images[index], _KINDS[sprites.blend], scale, stretch
        if (look := style(image, sprites.pixel_art)) & FITTED:
            kind += Kind.SHARP if look & SHARP else 0
            size = image.size[0] * scale * stretch, image.size[1] * scale / stretch
            box = fit(x, y, *size, angle, magnify, sprites.pixel_art)
            if box[0]:
                kind, (x, y, width, height) = kind + Kind.FITTED, box[2:]
        stream.add_one(
            x, y, angle, -width if flip_x else width, -height if flip_y else height, tint, opacity,
            kind, first_entry + index,
        )  # fmt: skip


def _any(flags: Array) -> bool:
    return bool(flags[0] if flags.strides == (0,) else np.count_nonzero(flags))
