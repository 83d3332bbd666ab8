"""Teaches numba the functions of `ecs.math`. Importing it is enough, and compiles nothing.

numba also finds `register` through the package's `numba_extensions` entry point, so a plain `njit`
function can call `ecs.math` too.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from numpy import float64

from ecs.math.dispatch import DEFINITIONS, HELPERS

_numba: Any = import_module("numba")
_extending: Any = import_module("numba.extending")
# numba would otherwise pass on a caller's `fastmath`, which lets LLVM reorder operations and fuse
# a multiply with an add. Without it, LLVM does neither on any processor.
_OPTIONS = {"fastmath": False, "error_model": "numpy"}


@cache
def register() -> None:
    for function in (*HELPERS, *DEFINITIONS.values()):
        _extending.register_jitable(**_OPTIONS)(function)
    for function, definition in DEFINITIONS.items():
        _extending.overload(function, jit_options=_OPTIONS)(_on_numbers(definition))


def _on_numbers(definition: Callable[..., Any]) -> Callable[..., Any]:
    """An overload that takes any real numbers, and widens them to 64-bit floats."""

    def of_one(x):  # type: ignore[no-untyped-def]
        _require_numbers(definition, x)
        return lambda x: definition(float64(x))

    def of_two(x, y):  # type: ignore[no-untyped-def]
        _require_numbers(definition, x, y)
        return lambda x, y: definition(float64(x), float64(y))

    return of_one if definition.__code__.co_argcount == 1 else of_two


def _require_numbers(definition: Callable[..., Any], *given: object) -> None:
    for each in given:
        if not isinstance(each, _numba.types.Float | _numba.types.Integer | _numba.types.Boolean):
            raise _numba.TypingError(
                f"in a kernel, ecs.math.{definition.__name__} takes real numbers, not {each}"
            )


register()
