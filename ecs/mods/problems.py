"""Errors and warnings about mods, and helpers for their messages."""

import difflib
import traceback
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from ecs._util.text import printable

_LONGEST_QUOTE = 80
_FEW_NAMES = 200
_COMPARISONS = 20_000


@dataclass(frozen=True, slots=True)
class Problem:
    """An error or a warning. `file` and `key` may be empty.

    An error skips its mod, unless it is in a translation.
    """

    severity: Literal["error", "warning"]
    mod: str
    file: str
    key: str
    cause: str

    def __str__(self) -> str:
        parts = self.severity, self.mod, self.file, self.key, self.cause
        return printable(": ".join(part for part in parts if part))


class ModError(Exception):
    """Raised while a mod is read, and reported as a `Problem`. `suggestion` corrects a name."""

    def __init__(self, cause: str, *, file: str = "", key: str = "", suggestion: str = "") -> None:
        super().__init__(cause + (f"; did you mean {suggestion!r}?" if suggestion else ""))
        self.file, self.key, self.suggestion = file, key, suggestion

    def of(self, mod: str) -> Problem:
        return Problem("error", mod, self.file, self.key, str(self))


class SpellChecker:
    """Suggests names for typos. Long lists share a budget, or many errors would be quadratic."""

    def __init__(self) -> None:
        self._left = _COMPARISONS

    def closest(self, name: str, known: Collection[str], cutoff: float = 0.6) -> str:
        if len(known) > _FEW_NAMES:
            if self._left <= 0:
                return ""
            self._left -= len(known)
        return closest(name, known, cutoff)


def closest(name: str, known: Collection[str], cutoff: float = 0.6) -> str:
    return next(iter(difflib.get_close_matches(name[:_LONGEST_QUOTE], known, 1, cutoff)), "")


def quoted(value: object) -> str:
    """A value from a TOML file, briefly."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 256:
        return "so large a number"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def cycle_text(members: Sequence[str], most: int = 12) -> str:
    shown = [*members[:most], "..."] if len(members) > most else members
    return " -> ".join([*shown, members[0]])


def traceback_lines(error: BaseException) -> list[tuple[str, int]]:
    """Each file and line of its traceback, outermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    return [(frame.f_code.co_filename, line) for frame, line in frames]
