"""Looks over what a frame drew for texts that are untranslated or do not fit."""

import re
from itertools import combinations

from ecs.draw.items import ANCHORS, Rect, Text
from ecs.ui import Box, pen

# Keys that are known by a letter, a number or two capitals, in any language.
_KEY = re.compile(r"\b([A-Z]|F\d+|[LR][BTS3])\b")
_SLACK = 2  # pixels, since a line's box is higher than its letters


class Proofreader:
    def __init__(self, monkeypatch):
        self.faults, self.seen, self._cut = {}, set(), set()
        cut_short = pen._cut_short

        def note(text, overflows):
            if (shown := cut_short(text, overflows)) != text:
                self._cut.add(shown)
            return shown

        monkeypatch.setattr(pen, "_cut_short", note)

    def read(self, canvas, screen, allowed=()):
        """`allowed` are texts that no one could translate, such as a path."""
        layers = {}
        for order, item in canvas.entries:
            layers.setdefault(order, []).append(item)
        for (*_, is_on_screen, _), items in layers.items():
            panels, texts = [], []
            for item in items:
                if isinstance(item, Rect) and min(item.w, item.h) >= 20 and not item.width:
                    panels.append(Box(*item[:4]))
                elif isinstance(item, Text):
                    self._check_words(item.text, screen, allowed)
                    if is_on_screen:
                        texts.append((item.text, box := _box_of(canvas, item)))
                        self._check_place(
                            item.text, box, [Box(0, 0, *canvas.size), *panels], screen
                        )
            for (text, box), (other, near) in combinations(texts, 2):
                if _overlap(box, near):
                    self.faults.setdefault(f"{text!r} runs into {other!r}", screen)

    def _check_words(self, text, screen, allowed):
        self.seen.add(text)
        if any(each in text for each in allowed):
            return
        if re.search("[a-zA-Z]", _KEY.sub("", text)):
            self.faults.setdefault(f"{text!r} is not translated", screen)
        if text in self._cut:
            self.faults.setdefault(f"{text!r} is cut short", screen)

    def _check_place(self, text, box, panels, screen):
        under = [each for each in panels[1:] if each.holds(*box.center)]
        for panel in panels[0], *under[-1:]:
            room = panel.grown(_SLACK)
            if not (room.holds(box.x, box.y) and room.holds(box.right, box.bottom)):
                self.faults.setdefault(f"{text!r} at {box} is outside {panel}", screen)


def _box_of(canvas, text):
    width, height = canvas.measure(text.text, size=text.size, bold=text.bold, wrap=text.wrap)
    across, down = ANCHORS[text.anchor]
    return Box(text.x - across * width, text.y - down * height, width, height)


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    return across > 0 and down > min(one.h, other.h) / 3
