"""Text for the software back end."""

import pygame

from ecs._util.colors import channels
from ecs.draw.cache import BoundedCache
from ecs.draw.fonts import Fonts
from ecs.draw.items import Text
from ecs.draw.lettering.face import Face, Run
from ecs.draw.lettering.source import Glyph
from ecs.draw.typesetting import runs_in_view


class _Row(pygame.Surface):
    """A run in one colour, whose `left` and `top` are from the start of its baseline."""

    left = top = 0


class TextPainter:
    """Renders text at the target's resolution, and caches it run by run."""

    def __init__(self, cache: BoundedCache[pygame.Surface]) -> None:
        self._cache = cache
        self._fonts = Fonts()
        self._masks = BoundedCache[pygame.Surface](
            8 * 2**20, lambda mask: 1024 + 4 * mask.width * mask.height
        )

    def draw(self, target: pygame.Surface, text: Text, magnify: float) -> None:
        """Draw the lines in view, each aligned as the anchor is."""
        in_view = runs_in_view(self._fonts, text, target.size, magnify)
        for run, face, x, baseline, enlarge, grow in in_view:
            key = run, face.key, enlarge, text.color
            if not isinstance(row := self._cache.get(key), _Row):
                row = self._set(run, face, enlarge, text.color)
                self._cache.put(key, row)
            picture: pygame.Surface = row
            left, top = x + round(row.left * grow), baseline + round(row.top * grow)
            if grow > 1:
                picture, left, top = _enlarged(picture, left, top, grow, target.size)
            picture.set_alpha(round(text.opacity * 255))
            target.blit(picture, (left, top))

    def _set(self, run: Run, face: Face, enlarge: float, color: int) -> _Row:
        placed = [(self._mask(glyph, enlarge), x, y) for glyph, x, y in face.place(run, enlarge)]
        boxes = [pygame.Rect((x, y), mask.size) for mask, x, y in placed] or [
            pygame.Rect(0, 0, 1, 1)
        ]
        left, top, width, height = boxes[0].unionall(boxes)
        row = _Row((width, height), pygame.SRCALPHA)
        row.left, row.top = left, top
        row.fill((*channels(color), 0))
        row.fblits([(mask, (x - left, y - top)) for mask, x, y in placed], pygame.BLEND_RGBA_MAX)
        return row

    def _mask(self, glyph: Glyph, enlarge: float) -> pygame.Surface:
        """The glyph in black."""
        if (mask := self._masks.get((glyph, enlarge))) is None:
            ink = glyph.enlarged(enlarge).T
            mask = self._masks.put((glyph, enlarge), pygame.Surface(ink.shape, pygame.SRCALPHA))
            pygame.surfarray.pixels_alpha(mask)[:] = ink
        return mask


def _enlarged(
    picture: pygame.Surface, left: int, top: int, grow: float, size: tuple[int, int]
) -> tuple[pygame.Surface, int, int]:
    """Only the part in view, with its own left and top."""
    view = pygame.Rect(-left // grow, -top // grow, size[0] // grow + 2, size[1] // grow + 2)
    part = picture.get_rect().clip(view)
    enlarged = pygame.transform.smoothscale_by(picture.subsurface(part), grow)
    return enlarged, round(left + part.x * grow), round(top + part.y * grow)
