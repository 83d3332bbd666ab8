"""Finds the texts that are marked in Python.

Babel's extractor reads tokens, so it takes `tr("a" if x else "b")` for "ab", and before Python 3.12
it sees nothing inside an f-string.
"""

import ast
import logging
from collections.abc import Iterator
from importlib.util import decode_source
from itertools import product, takewhile
from typing import NamedTuple

logger = logging.getLogger(__name__)

_NOTE = "Translators:"
_ARGUMENTS = {
    **dict.fromkeys(("tr", "gettext", "_", "N_"), ("text",)),
    "pgettext": ("context", "text"),
    "ngettext": ("text", "plural"),
}


class Mark(NamedTuple):
    line: int
    note: str
    text: str
    plural: str | None = None
    context: str = ""


def marks_in(file: str, source: bytes) -> Iterator[Mark]:
    try:
        tree, lines = ast.parse(source, file), decode_source(source).split("\n")
    except (SyntaxError, ValueError) as error:
        raise ValueError(f"cannot read {file} as Python: {error}") from None
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        names = _ARGUMENTS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
        if names and len(call.args) >= len(names):
            for texts in product(*(_literals(file, each) for each in call.args[: len(names)])):
                given = dict(zip(names, texts, strict=True))
                yield Mark(call.lineno, _note_above(lines, call.lineno), **given)


def _literals(file: str, node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return [*_literals(file, one), *_literals(file, other)]
        case ast.BoolOp(values=choices):
            return [text for each in choices for text in _literals(file, each)]
        case ast.JoinedStr():
            cause = 'an f-string cannot be translated; write tr("Hello {name}", name=name)'
            logger.warning("%s: line %d: %s", file, node.lineno, cause)
    return []


def _note_above(lines: list[str], line: int) -> str:
    above = (lines[index].strip() for index in reversed(range(line - 1)))
    comments = [each.lstrip("# ") for each in takewhile(lambda each: each.startswith("#"), above)]
    return " ".join(reversed(comments)).partition(_NOTE)[2].strip()
