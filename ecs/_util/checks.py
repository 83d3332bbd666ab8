"""Argument checks."""

import inspect
import math
import operator
from collections.abc import Callable


def finite(name: str, value: float) -> float:
    """Return `value` as a float, or raise unless it is finite."""
    if type(value) in (float, int) and -math.inf < value < math.inf:
        return float(value)
    if not _is_finite(name, value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def whole(name: str, value: int) -> int:
    """Return `value` as an int, or raise unless it is of an integer type."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


def non_negative(name: str, value: float) -> float:
    """Return `value` as a float, or raise unless it is finite and at least 0."""
    if type(value) in (float, int) and 0 <= value < math.inf:
        return float(value)
    if not (_is_finite(name, value) and value >= 0):
        raise ValueError(f"{name} must be finite and at least 0, not {value}")
    return float(value)


def positive(name: str, value: float) -> float:
    """Return `value` as a float, or raise unless it is finite and above 0."""
    if not (_is_finite(name, value) and value > 0):
        raise ValueError(f"{name} must be finite and above 0, not {value}")
    return float(value)


def check_type(kind: object) -> None:
    """Raise unless `kind` is a class. An instance or a name would just match nothing."""
    if not isinstance(kind, type):
        raise not_a_type(kind)


def not_a_type(kind: object) -> TypeError:
    return TypeError(f"expected a type, not {kind!r}")


def _is_finite(name: str, value: float) -> bool:
    try:
        return math.isfinite(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {value!r}") from None


def check_runs_when_called(function: Callable[..., object]) -> None:
    tests = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(test(function) for test in tests):
        name = getattr(function, "__qualname__", function)
        raise TypeError(f"{name} is async or a generator, so its body would never run")
