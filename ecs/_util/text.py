"""Wording for error messages."""

import difflib
from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suffix for an error message that suggests the closest known name. Empty if none is close.

    Example:
        ```python
        from ecs.mods import did_you_mean

        assert did_you_mean("swrod", ["sword", "bow"]) == "; did you mean 'sword'?"
        ```
    """
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def printable(text: str) -> str:
    """Escape newlines and control codes, so that text from a mod or a file is safe to print."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def describe(error: BaseException) -> str:
    """An exception in one line, with its notes."""
    return " ".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())])
