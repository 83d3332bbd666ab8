"""Finds the names of files and folders that code or data mentions."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

_DATA = ".json", ".toml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".yaml", ".yml"
_QUOTED_FILE = re.compile(r"""["']([^"'\n]{1,200}\.[A-Za-z]\w{1,4})["']""")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(\(\w+\))?\d*[sd]")
# `*.png` and `level*` say which files are meant. `*` and `*s` do not.
_SPECIFIC = re.compile(r"^[^*?]+$|^\w{3}|\.\w+$")


def names_in(file: Path) -> Iterator[str]:
    """Each part of each path, as a glob pattern: `f"art/{name}.png"` gives `art` and `*.png`."""
    for path in _strings(file):
        for part in re.split(r"[/\\]", path):
            pattern = f"*{part}" if part.startswith(".") else part
            if _SPECIFIC.search(pattern):
                yield pattern


def _strings(file: Path) -> list[str]:
    if file.suffix.lower() in _DATA:
        return _QUOTED_FILE.findall(file.read_text("utf-8", errors="replace"))
    if file.suffix not in (".py", ".pyw"):
        return []
    try:
        return list(_literals(ast.parse(file.read_bytes())))
    except (SyntaxError, ValueError):  # a template, or a mod that will be reported when it loads
        return []


def _literals(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return
        case ast.Constant(str(text)):
            yield _PLACEHOLDER.sub("*", text)
        case ast.JoinedStr(parts):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)
            for part in parts:
                if isinstance(part, ast.FormattedValue):
                    yield from _literals(part.value)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)
