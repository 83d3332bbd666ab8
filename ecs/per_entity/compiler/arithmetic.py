"""Python's operators on numbers, with a check wherever the processor's would differ."""

from enum import Enum

from ecs.per_entity.compiler.values import (
    FALSE,
    NONE,
    TRUE,
    Number,
    Unsupported,
    Value,
    describe,
)
from ecs.per_entity.compiler.writer import Writer, both, either, negation
from ecs.per_entity.inputs import enum_codes

EXACT = repr(2.0**53)
"""Below this, a float holds every int."""
_FITS = repr(2.0**62)


class Arithmetic:
    def __init__(self, out: Writer) -> None:
        self._out = out

    def number(self, value: Value) -> Number:
        """`value` as an operand, which None cannot be."""
        if value == NONE:
            value = Number(int, "0", present=FALSE)
        if not isinstance(value, Number) or value.is_plain_enum:
            raise Unsupported(f"{describe(value)} is used as a number")
        self._out.require(value.present)
        return Number(value.kind, value.code, value.is_int)

    def as_float(self, value: Value) -> str:
        number = self.number(value)
        if number.kind is float:
            return number.code
        return repr(float(number.code)) if _is_digits(number.code) else f"float64({number.code})"

    def as_exact_float(self, value: Value) -> str:
        """For a comparison or an int's arithmetic, which Python does without rounding."""
        number, code = self.number(value), self.as_float(value)
        is_small = number.kind is bool or (_is_digits(number.code) and len(number.code) < 16)
        if number.kind is not float and not is_small:
            self._out.require(f"abs({code}) < {EXACT}")
        return code

    def as_int(self, value: Value) -> str:
        number = self.number(value)
        if number.kind is not float:
            return f"int64({number.code})" if number.kind is bool else number.code
        if number.is_int == FALSE:
            raise Unsupported("a float is used where Python needs an int")
        self._out.require(number.is_int)
        return self._out.let(f"int64(select({number.is_int}, {number.code}, 0.0))")

    def rounded(self, function: str, value: Value) -> Number:
        """The int that one of numpy's rounding functions gives."""
        number = self.number(value)
        if number.kind is not float:
            return Number(int, self.as_int(number))
        fits = self._out.let(f"abs({number.code}) < {_FITS}")
        self._out.require(fits)
        whole = f"int64(np.{function}(select({fits}, {number.code}, 0.0)))"
        return Number(int, self._out.let(whole))

    def negative(self, value: Value) -> Number:
        number = self.number(value)
        if number.kind is float:
            return self.maybe_int(f"-({number.code})", number.is_int)
        if _is_digits(number.code):
            return Number(int, str(-int(number.code)))
        return self.binary("-", Number(int, "0"), number)

    def binary(self, operator: str, left: Value, right: Value) -> Number:
        a, b, out = self.number(left), self.number(right), self._out
        if operator in ("&", "|", "^", "<<", ">>"):
            return self._bitwise(operator, a, b)
        if operator in ("/", "//", "%") and not (_is_digits(b.code) and int(b.code)):
            out.require(f"{b.code} != 0")
        out.counts_bools |= a.kind is b.kind is bool
        is_int = out.let(both(is_int_in_python(a), is_int_in_python(b)))
        if operator != "/" and float not in (a.kind, b.kind):
            x, y = self.as_int(a), self.as_int(b)
            size = f"float64({x})" + ("" if operator in ("//", "%") else f" {operator} ({y})")
            out.require(f"abs({size}) < {_FITS}")
            return Number(int, out.let(f"{x} {operator} ({y})"))
        convert = self.as_float if is_int == FALSE else self.as_exact_float
        code = f"{convert(a)} {operator} ({convert(b)})"
        return self.maybe_int(code, FALSE if operator == "/" else is_int)

    def maybe_int(self, code: str, is_int: str) -> Number:
        """A float result. Where Python's would be an int, it must be exact and never -0.0."""
        result = self._out.let(code)
        if is_int != FALSE:
            self._out.require(either(negation(is_int), f"abs({result}) < {EXACT}"))
            result = self._out.let(f"{result} + select({is_int}, 0.0, -0.0)")
        return Number(float, result, is_int)

    def order(self, operator: str, left: Value, right: Value) -> str:
        a, b = self.number(left), self.number(right)
        convert = self.as_exact_float if float in (a.kind, b.kind) else self.as_int
        return self._out.let(f"{convert(a)} {operator} {convert(b)}")

    def equal(self, a: Number, b: Number) -> str:
        if a.is_plain_enum or b.is_plain_enum:
            if a.kind is not b.kind:
                raise Unsupported(f"{describe(a)} cannot be compared with {describe(b)}")
            same = f"{a.code} == {b.code}"
        else:
            same = self.order("==", Number(a.kind, a.code), Number(b.kind, b.code))
        neither = both(negation(a.present), negation(b.present))
        return self._out.let(either(both(both(a.present, b.present), same), neither))

    def member(self, kind: type[Enum], value: Value) -> Number:
        """What calling an `IntEnum` does."""
        if not (isinstance(value, Number) and value.kind is kind):
            value = Number(kind, self.as_int(value))
            self._out.require(is_member(kind, value.code))
        return self.number(value)

    def _bitwise(self, operator: str, a: Number, b: Number) -> Number:
        out = self._out
        if a.kind is b.kind is bool and operator not in ("<<", ">>"):
            return Number(bool, out.let(f"{a.code} {operator} {b.code}"))
        x, y = self.as_int(a), self.as_int(b)
        if operator in ("<<", ">>"):
            out.require(f"{y} == ({y} & 63)")
            y = out.let(f"{y} & 63")
        result = out.let(f"({x}) {operator} ({y})")
        if operator == "<<":
            out.require(f"({result} >> {y}) == {x}")
        return Number(int, result)


def is_int_in_python(number: Number) -> str:
    return number.is_int if number.kind is float else TRUE


def is_member(kind: type[Enum], code: str) -> str:
    codes = sorted(enum_codes(kind).values())
    if codes and codes[-1] - codes[0] < len(codes):
        return both(f"{code} >= {codes[0]}", f"{code} <= {codes[-1]}")
    return " | ".join(f"({code} == {each})" for each in codes) or FALSE


def _is_digits(code: str) -> bool:
    return code.removeprefix("-").isdigit()
