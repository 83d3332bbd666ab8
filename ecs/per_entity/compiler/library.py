"""The functions that a kernel knows: some builtins, `ecs.math` and the standard `math`."""

import math as standard_math
import operator
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any

from ecs import math
from ecs.math.dispatch import DEFINITIONS
from ecs.per_entity.compiler.arithmetic import Arithmetic, is_int_in_python
from ecs.per_entity.compiler.values import (
    FALSE,
    Group,
    Number,
    Static,
    Unsupported,
    Value,
    describe,
)
from ecs.per_entity.compiler.writer import Writer, both

_ROUNDINGS: dict[Any, str] = {int: "trunc", round: "rint"} | {
    getattr(module, name): name
    for module in (math, standard_math)
    for name in ("floor", "ceil", "trunc")
}
_PREDICATES = "isfinite", "isinf", "isnan"
_STANDARD = {getattr(standard_math, each.__name__, None): each for each in DEFINITIONS}


class Library:
    def __init__(self, out: Writer, python_functions: list[Callable[..., Any]]) -> None:
        self._out = out
        self._arithmetic = Arithmetic(out)
        self._python_functions = python_functions

    def has(self, function: Callable[..., Any]) -> bool:
        """Whether this Python function is one of the engine's or numpy's, and so no helper."""
        return function.__module__.startswith(("ecs.math.", "numpy"))

    def call(self, function: Any, arguments: Sequence[Value]) -> Value:
        arithmetic = self._arithmetic
        match arguments:
            case [Group(items)] if function in (min, max) and items:
                return self._extreme(function, items)
            case [_, _, *_] if function in (min, max):
                return self._extreme(function, arguments)
            case [Group(items)] if function is len:
                return Number(int, str(len(items)))
            case [a, b] if function is divmod:
                return Group((arithmetic.binary("//", a, b), arithmetic.binary("%", a, b)))
            case [a, b] if function is pow:
                return self.power(a, b)
            case [x] if function is abs:
                return self._absolute(arithmetic.number(x))
            case [x] if function is float:
                return Number(float, self._out.let(arithmetic.as_float(x)))
            case [x] if isinstance(function, type) and issubclass(function, IntEnum):
                return arithmetic.member(function, x)
            case [x] if any(function is each for each in _ROUNDINGS):
                arithmetic.as_exact_float(x)  # ecs.math rounds an int as a float
                return arithmetic.rounded(_ROUNDINGS[function], x)
        if callable(function) and function in DEFINITIONS:
            return self._portable(function, arguments)
        if callable(function) and function in _STANDARD:
            return self._standard(function, arguments)
        name = f"{getattr(function, '__module__', '')}.{describe(Static(function))}"
        raise Unsupported(
            f"a kernel cannot call {name.removeprefix('builtins.')} like this; it knows abs, "
            "min, max, round, int, float, bool, ecs.math's functions of one or two floats, and "
            "plain functions of those"
        )

    def power(self, base: Value, exponent: Value) -> Number:
        a, b = self._arithmetic.number(base), self._arithmetic.number(exponent)
        is_int = both(both(is_int_in_python(a), is_int_in_python(b)), f"{b.code} >= 0")
        codes = [self._arithmetic.as_exact_float(each) for each in (a, b)]
        return self._arithmetic.maybe_int(
            self._in_python(operator.pow, codes), self._out.let(is_int)
        )

    def _portable(self, function: Callable[..., Any], arguments: Sequence[Value]) -> Value:
        name, count = function.__name__, DEFINITIONS[function].__code__.co_argcount
        if len(arguments) != count:
            raise Unsupported(f"{name} takes {count} numbers, not {len(arguments)}")
        codes = ", ".join(map(self._arithmetic.as_float, arguments))
        result = self._out.let(f"math.{name}({codes})")
        if function is math.sincos:
            return Group((Number(float, f"{result}[0]"), Number(float, f"{result}[1]")))
        return Number(bool if name in _PREDICATES else float, result)

    def _standard(self, function: Callable[..., Any], arguments: Sequence[Value]) -> Value:
        if function.__name__ in (*_PREDICATES, "fabs", "sqrt"):  # these have one right answer
            result = self._portable(_STANDARD[function], arguments)
            if isinstance(result, Number) and function is standard_math.sqrt:
                self._out.require(f"{result.code} == {result.code}")
            return result
        codes = list(map(self._arithmetic.as_exact_float, arguments))
        return Number(float, self._in_python(function, codes))

    def _in_python(self, function: Callable[..., Any], codes: list[str]) -> str:
        """Slow, but nothing else is sure to round as this Python does."""
        if function not in self._python_functions:
            self._python_functions.append(function)
        address = f"python{self._python_functions.index(function)}"
        result = self._out.let(f"call_python({address}, ({''.join(f'{c}, ' for c in codes)}))")
        self._out.require(f"{result} == {result}")
        return result

    def _absolute(self, x: Number) -> Number:
        if x.kind is float:
            return Number(float, self._out.let(f"abs({x.code})"), x.is_int)
        whole, negative = self._arithmetic.as_int(x), self._arithmetic.negative(x).code
        return Number(int, self._out.let(f"max({whole}, {negative})"))

    def _extreme(self, function: Any, values: Sequence[Value]) -> Number:
        """Python keeps the first of equals, and of a NaN and a number."""
        arithmetic, out = self._arithmetic, self._out
        best, *others = map(arithmetic.number, values)
        for other in others:
            if bool in (best.kind, other.kind):
                raise Unsupported(f"{function.__name__} is given a bool; convert it with int")
            wins = arithmetic.order("<" if function is min else ">", other, best)
            if float in (best.kind, other.kind):
                kind, convert = float, arithmetic.as_float
                flags = is_int_in_python(other), is_int_in_python(best)
            else:
                kind, convert, flags = int, arithmetic.as_int, (FALSE, FALSE)  # type: ignore[assignment]
            is_int = FALSE if flags == (FALSE, FALSE) else f"select({wins}, {', '.join(flags)})"
            code = out.let(f"select({wins}, {convert(other)}, {convert(best)})")
            best = Number(kind, code, out.let(is_int))
        return best
