"""Makes one function for numbers, arrays and kernels out of a function of floats.

The function of floats is the definition, and numba compiles that same code. Its vectorised twin
does the same operations with numpy. The twin may answer NaN for any row that is a special case,
and the definition is then asked, so special cases are written once.
"""

import numbers
from collections.abc import Callable
from functools import cache, partial, wraps
from importlib import import_module
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, cast, overload

import numpy as np

from ecs._util.arrays import Array, Floats
from ecs.kernels.switch import use_kernels

Real = TypeVar("Real", float, Floats)
Number: TypeAlias = float | np.floating[Any] | np.integer[Any]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_One = TypeVar("_One", covariant=True)
_Many = TypeVar("_Many", covariant=True)

HELPERS: list[Callable[..., Any]] = []
"""What numba compiles as it stands."""
DEFINITIONS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""Each public function, and the function of floats that numba compiles in its place."""

# Up to this many rows, a Python loop is quicker than the dozens of numpy calls in a twin.
FEW = 16

_FLOAT64 = np.dtype(np.float64)
_NUMBERS = float, int, np.floating, np.integer, np.bool_


class Unary(Protocol, Generic[_One, _Many]):
    @overload
    def __call__(self, x: Number, /) -> _One: ...
    @overload
    def __call__(self, x: Array, /) -> _Many: ...


class Binary(Protocol):
    @overload
    def __call__(self, x: Number, y: Number, /) -> float: ...
    @overload
    def __call__(self, x: Array, y: Array | Number, /) -> Floats: ...
    @overload
    def __call__(self, x: Number, y: Array, /) -> Floats: ...


def helper(function: _Function) -> _Function:
    """Let kernels call this function."""
    HELPERS.append(function)
    return function


def unary(
    on_arrays: Callable[[Floats], _Many],
) -> Callable[[Callable[[float], _One]], Unary[_One, _Many]]:
    """Let a function of one float take any number, or an array, which goes to `on_arrays`."""

    def decorate(definition: Callable[[float], _One]) -> Unary[_One, _Many]:
        @wraps(definition)
        def function(x: Any, /) -> Any:
            if type(x) is float:
                return definition(x)
            x = _as_real(x)
            return definition(x) if type(x) is float else on_arrays(x)

        DEFINITIONS[function] = definition
        return cast(Unary[_One, _Many], function)

    return decorate


def binary(
    on_arrays: Callable[[Floats, Floats], Floats],
) -> Callable[[Callable[[float, float], float]], Binary]:
    """The same for a function of two floats. `on_arrays` gets two arrays of one shape."""

    def decorate(definition: Callable[[float, float], float]) -> Binary:
        @wraps(definition)
        def function(x: Any, y: Any, /) -> Any:
            if type(x) is float and type(y) is float:
                return definition(x, y)
            x, y = _as_real(x), _as_real(y)
            if type(x) is float:
                if type(y) is float:
                    return definition(x, y)
                x = np.full(y.shape, x)
            elif type(y) is float:
                y = np.full(x.shape, y)
            elif x.shape != y.shape:
                x, y = (each.copy() for each in np.broadcast_arrays(x, y))
            return on_arrays(x, y)

        DEFINITIONS[function] = definition
        return cast(Binary, function)

    return decorate


def unary_with_twin(
    twin: Callable[[Floats], Floats], *, kernel: str | None = None
) -> Callable[[Callable[[float], float]], Unary[float, Floats]]:
    """`unary`, where arrays go by the quickest of the named kernel, a Python loop and `twin`."""
    return lambda definition: unary(partial(_by_row, definition, twin, kernel, FEW))(definition)


def binary_with_twin(
    twin: Callable[[Floats, Floats], Floats], *, kernel: str | None = None, few: int = FEW
) -> Callable[[Callable[[float, float], float]], Binary]:
    return lambda definition: binary(partial(_by_row, definition, twin, kernel, few))(definition)


def _as_real(value: Any) -> Any:
    """A float, or an array of 64-bit floats."""
    if type(value) is np.ndarray and value.dtype is _FLOAT64 and value.ndim:
        return value
    if isinstance(value, _NUMBERS):
        return float(value)
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in "fiub":
            raise TypeError(f"ecs.math takes real numbers, not an array of {value.dtype}")
        return np.asarray(value, np.float64) if value.ndim else float(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"ecs.math takes a real number or a numpy array, not {type(value).__name__}")


def _by_row(
    definition: Callable[..., float],
    twin: Callable[..., Floats],
    kernel: str | None,
    few: int,
    *arrays: Floats,
) -> Floats:
    if arrays[0].ndim != 1:
        flat = [each.ravel() for each in arrays]
        return _by_row(definition, twin, kernel, few, *flat).reshape(arrays[0].shape)
    if kernel and use_kernels():
        out = np.empty(len(arrays[0]))
        getattr(array_kernels(), kernel)(*arrays, out)
        return out
    if len(arrays[0]) <= few:
        return np.fromiter(map(definition, *map(np.ndarray.tolist, arrays)), _FLOAT64)
    with np.errstate(all="ignore"):
        out = twin(*arrays)
    if np.count_nonzero(special := np.isnan(out)):
        out[special] = list(map(definition, *[each[special].tolist() for each in arrays]))
    return out


@cache
def array_kernels() -> Any:
    return import_module("ecs.math.array_kernels")
