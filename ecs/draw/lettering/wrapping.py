"""Breaking a paragraph into lines."""

# ruff: noqa: RUF001

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator

from ecs.draw.graphemes import graphemes
from ecs.draw.lettering.bidi import is_right_to_left

_GLUE = "\u00a0\u2007\u202f\u2011\u2060\ufeff"  # no-break spaces and hyphen, and word joiners
_ZERO_WIDTH_SPACE = "\u200b"
_DIRECTION_MARKS = {False: "\u200e", True: "\u200f"}
_NEVER_FIRST = (
    "、。，．・：；？！ー々ゝゞヽヾ〜…ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ,.:;?!%\u3000"
)


def wrapped(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Break between words, and inside a word only if it is too long for a line."""
    letters, start = graphemes(paragraph), 0
    direction = is_right_to_left(paragraph)
    while True:
        end = _fitting(letters, start, fits)
        if end < len(letters):
            end = _break(letters, start, end)
        line = "".join(letters[start:end])
        line = line.rstrip(" ") if end < len(letters) else line
        # A line runs the way that its paragraph does, whatever its own first word.
        yield line if is_right_to_left(line) == direction else _DIRECTION_MARKS[direction] + line
        start = next((at for at in range(end, len(letters)) if letters[at] != " "), len(letters))
        if start == len(letters):
            return


def _fitting(letters: list[str], start: int, fits: Callable[[str], bool]) -> int:
    """Where the letters that fit end: after at least one, so that wrapping always ends."""

    def overflows(end: int) -> bool:
        return not fits("".join(letters[start:end]))

    most = 64  # doubled as needed, so that a long text is not measured whole for each line
    while start + most < len(letters) and not overflows(start + most):
        most *= 2
    ends = range(start + 1, min(start + most, len(letters)) + 1)
    return start + max(1, bisect_right(ends, False, key=overflows))


def _break(letters: list[str], start: int, end: int) -> int:
    """The last good place up to `end`, or else the last that is not glued, or else the next."""
    for may_break in (_is_between_words, _is_unglued):
        for at in range(end, start, -1):
            if may_break(letters[at - 1][0], letters[at][0]):
                return at
    later = range(end + 1, len(letters))
    return next((at for at in later if _is_unglued(letters[at - 1], letters[at])), len(letters))


def _is_between_words(before: str, after: str) -> bool:
    if after == " " or before == _ZERO_WIDTH_SPACE:
        return True
    return (
        (_needs_no_spaces(before) or _needs_no_spaces(after))
        and _is_unglued(before, after)
        and after not in _NEVER_FIRST
        and unicodedata.category(after) not in ("Pe", "Pf")  # closing brackets and quotes
        and unicodedata.category(before) not in ("Ps", "Pi")
    )


def _is_unglued(before: str, after: str) -> bool:
    return before[0] not in _GLUE and after[0] not in _GLUE


def _needs_no_spaces(letter: str) -> bool:
    """Chinese and Japanese. Korean is as wide, but has spaces between its words."""
    return unicodedata.east_asian_width(letter) in ("W", "F") and not "가" <= letter <= "힣"
