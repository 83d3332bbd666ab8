"""A made-up language that is longer than English, and can still be read."""

import math
import re
from string import ascii_letters

_ACCENTED = str.maketrans(ascii_letters, "áþçðéḟĝĥíĵķĺṁñóṗǫŕšţúṽŵẋýžÁÞÇÐÉḞĜĤÍĴĶĹṀÑÓṖǪŔŠŢÚṼŴẊÝŽ")
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


def stretched(text: str, by: float) -> str:
    """With every letter accented and enough of them doubled. Placeholders stay as they are."""
    parts = _PLACEHOLDER.split(text)
    letters = sum(each in ascii_letters for part in parts[::2] for each in part)
    share, seen = by * sum(map(len, parts[::2])) / max(letters, 1), 0

    def longer(letter: re.Match[str]) -> str:
        nonlocal seen
        seen += 1
        return letter[0] * (1 + math.ceil(seen * share) - math.ceil((seen - 1) * share))

    parts[::2] = [re.sub("[a-zA-Z]", longer, part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)
