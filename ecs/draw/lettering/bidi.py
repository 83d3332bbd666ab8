"""The order of a line that mixes directions, by the implicit rules of Unicode's annex 9.

Explicit embeddings and isolates are ignored. The comments name the annex's rules.
"""

import re
import unicodedata
from itertools import groupby
from typing import TypeVar

Part = TypeVar("Part")

# A letter for each class, so that a rule is a substitution. The other classes are neutral: "n".
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ","}
_OPENERS = {")": "(", "]": "[", "}": "{"}
_DEEPEST_BRACKETS = 63


def is_right_to_left(text: str) -> bool:
    """Whether its first letter with a direction is."""
    classes = map(unicodedata.bidirectional, text)
    return next((each for each in classes if each in ("L", "R", "AL")), "L") != "L"


def levels(letters: list[str]) -> list[int]:
    """How deeply each letter is embedded. An odd level runs from right to left."""
    kinds = "".join(_CLASSES.get(unicodedata.bidirectional(each[0]), "n") for each in letters)
    if not re.search("[RA2]", kinds):
        return [0] * len(letters)
    base = "R" if is_right_to_left("".join(letters)) else "L"
    kinds = _with_brackets(_with_numbers(base + kinds + base), ["", *letters], base)

    def between(neutrals: re.Match[str]) -> str:  # N1, N2
        before, after = kinds[neutrals.start() - 1] == "L", kinds[neutrals.end()] == "L"
        return (base if before != after else "L" if before else "R") * len(neutrals[0])

    level = {"L": 0 if base == "L" else 2, "R": 1, "1": 2, "2": 2}  # I1, I2
    return [level[kind] for kind in re.sub("n+", between, kinds)[1:-1]]


def from_the_left(parts: list[tuple[int, Part]]) -> list[Part]:
    """Parts with their levels, from the order of reading to that of the screen (L2)."""
    return [part for _, part in _reversed_from(1, _reversed_from(2, parts))]


def _reversed_from(level: int, parts: list[tuple[int, Part]]) -> list[tuple[int, Part]]:
    groups = groupby(parts, lambda part: part[0] >= level)
    return [part for deep, group in groups for part in (list(group)[::-1] if deep else group)]


def _with_numbers(kinds: str) -> str:
    kinds = re.sub("A[^LRA]*", lambda m: m[0].replace("1", "2"), kinds).replace("A", "R")  # W2, W3
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))  # W4
    kinds = re.sub("[%1]+", lambda m: "1" * len(m[0]) if "1" in m[0] else m[0], kinds)  # W5
    kinds = re.sub("[+%,]", "n", kinds)  # W6
    return re.sub("L[^R]*", lambda m: m[0].replace("1", "L"), kinds)  # W7


def _with_brackets(kinds: str, letters: list[str], base: str) -> str:
    """A pair takes one direction, so that both of it face what is between them (N0)."""
    sides, resolved = re.sub("[12]", "R", kinds), list(kinds)
    opened: list[tuple[int, str]] = []  # each with the direction before it
    before = base
    for at, letter in enumerate(letters):
        if letter in _OPENERS.values() and len(opened) < _DEEPEST_BRACKETS:
            opened.append((at, before))
        elif opened and letters[opened[-1][0]] == _OPENERS.get(letter):
            start, outside = opened.pop()
            if inside := set(sides[start:at]) - {"n"}:
                before = resolved[start] = resolved[at] = base if base in inside else outside
        elif sides[at] != "n":
            before = sides[at]
    return "".join(resolved)
