"""Splits text into what a reader takes for single characters."""

import unicodedata

_JOINER = "\u200d"
# The joiners, and the vowel AM of Thai and Lao, attach as marks do. So do skin tones and tags.
_LIKE_MARKS = {0x200C, 0x200D, 0x0E33, 0x0EB3, *range(0x1F3FB, 0x1F400), *range(0xE0020, 0xE0080)}
# These join the next consonant too, in Devanagari, Bengali, Gujarati, Oriya, Telugu, Malayalam,
# Myanmar and Khmer.
_VIRAMAS = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2"


def graphemes(text: str) -> list[str]:
    """Each letter with its marks, conjunct, flag or joined emoji. Together they are `text`."""
    if text.isascii():
        return list(text)
    starts = [0]
    for at in range(1, len(text)):
        last, letter = text[at - 1], text[at]
        category = unicodedata.category(letter)
        if not (
            category[0] == "M"
            or ord(letter) in _LIKE_MARKS
            or (category == "Lo" and last in _VIRAMAS)
            or (category in ("Lo", "So") and last == _JOINER)
            or (at == starts[-1] + 1 and _is_half_a_flag(last) and _is_half_a_flag(letter))
        ):
            starts.append(at)
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def _is_half_a_flag(letter: str) -> bool:
    return "\U0001f1e6" <= letter <= "\U0001f1ff"
