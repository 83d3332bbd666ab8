"""Finds the syntax tree that a function was compiled from."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from types import CodeType, FunctionType

_essence = attrgetter("co_code", "co_consts", "co_names", "co_varnames", "co_freevars")


def definition_of(function: object) -> ast.FunctionDef | None:
    """None if there is no source, or if it has been edited since. Copy the tree to change it."""
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    found = _definitions(module_text(function), code.co_filename)
    compiled, tree = found.get((code.co_name, code.co_firstlineno), (None, None))
    return tree if compiled and _essence(compiled) == _essence(code) else None


def module_text(function: FunctionType) -> str:
    # A mod's loader holds the text that it ran, which a zip or an edited file cannot give.
    spec = function.__globals__.get("__spec__")
    with suppress(AttributeError, ImportError):
        if spec.origin == function.__code__.co_filename:  # type: ignore[union-attr]
            return spec.loader.get_source(spec.name) or ""  # type: ignore[union-attr]
    return "".join(linecache.getlines(function.__code__.co_filename, function.__globals__))


@lru_cache(maxsize=64)
def _definitions(text: str, file: str) -> dict[tuple[str, int], tuple[CodeType, ast.FunctionDef]]:
    try:
        module = ast.parse(text, file)
        top = compile(module, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    codes = {(code.co_name, code.co_firstlineno): code for code in _nested(top)}
    trees = {
        (node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])): node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef)
    }
    return {key: (codes[key], tree) for key, tree in trees.items() if key in codes}


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)
