"""Gives each variable the one type that holds everything assigned to it.

A later line may widen a type that an earlier one has used, so the function is translated again
until nothing widens.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from ecs.per_entity.compiler.arithmetic import Arithmetic, is_int_in_python
from ecs.per_entity.compiler.values import (
    FALSE,
    NONE,
    TRUE,
    Group,
    Number,
    Outside,
    Unsupported,
    Value,
    describe,
)
from ecs.per_entity.compiler.writer import Writer
from ecs.per_entity.inputs import Items

_ZERO: dict[type, str] = {bool: FALSE, float: "0.0"}


class Variables:
    """A variable's layout is a `Value` whose parts are the names of the kernel's variables."""

    def __init__(self) -> None:
        self.widened = False
        self._layouts: dict[Hashable, Value] = {}
        self._names: dict[Hashable, str] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._layouts

    def assign(self, out: Writer, key: Hashable, value: Value) -> None:
        name = self._names.setdefault(key, f"v{len(self._names)}")
        old = self._layouts.get(key)
        layout = self._layouts[key] = _layout(value if old is None else _join(old, value), name)
        self.widened |= layout != old
        for target, code in _moves(Arithmetic(out), layout, value):
            out.line(f"{target} = {code}")

    def read(self, out: Writer, key: Hashable) -> Value:
        """A copy, which a later assignment does not change."""
        return _copy(out, self._layouts[key])

    def holds_tuple(self, key: Hashable) -> bool:
        return isinstance(self._layouts.get(key), Group)

    def first_values(self) -> list[str]:
        """Lines that give every variable a value, as numba needs on every path."""
        layouts = self._layouts.values()
        return [f"{name} = {zero}" for layout in layouts for name, zero in _zeros(layout)]


def _join(a: Value, b: Value) -> Value:
    if b == NONE:
        a, b = b, a
    match a, b:
        case _, Number() if a == NONE:
            return replace(b, present=FALSE)
        case _, Outside(Items(), "") if a == NONE:
            return b
        case Number(), Number():
            present = TRUE if a.present == b.present == TRUE else FALSE
            if a.kind is b.kind:
                return Number(a.kind, "", FALSE if a.is_int == b.is_int == FALSE else TRUE, present)
            if bool not in (a.kind, b.kind) and not (a.is_plain_enum or b.is_plain_enum):
                is_float = float in (a.kind, b.kind)
                return Number(float if is_float else int, "", str(is_float), present)
        case Group(), Group() if len(a.items) == len(b.items):
            return Group(tuple(map(_join, a.items, b.items)))
        case Outside(), Outside() if (a.root, a.path) == (b.root, b.path):
            return a
    if a != b:
        raise Unsupported(f"one value is sometimes {describe(a)} and sometimes {describe(b)}")
    return a


def _layout(value: Value, name: str) -> Value:
    match value:
        case Number(kind, _, is_int, present):
            is_int = FALSE if is_int == FALSE else f"{name}_is_int"
            return Number(kind, name, is_int, TRUE if present == TRUE else f"{name}_present")
        case Outside(Items()):
            return replace(value, index=name)
        case Group(items):
            return Group(tuple(_layout(item, f"{name}_{at}") for at, item in enumerate(items)))
    return value


def _moves(arithmetic: Arithmetic, layout: Value, value: Value) -> Iterator[tuple[str, str]]:
    match layout, value:
        case _ if value == NONE:
            yield from _zeros(layout)
        case Number(), Number():
            is_widened = layout.kind is float and value.kind is not float
            bare = replace(value, present=TRUE)
            yield layout.code, arithmetic.as_exact_float(bare) if is_widened else value.code
            if layout.is_int != FALSE:
                yield layout.is_int, is_int_in_python(value)
            if layout.present != TRUE:
                yield layout.present, value.present
        case Outside(Items()), Outside():
            yield layout.index, value.index
        case Group(), Group():
            for pair in zip(layout.items, value.items, strict=True):
                yield from _moves(arithmetic, *pair)


def _zeros(layout: Value) -> Iterator[tuple[str, str]]:
    match layout:
        case Number(kind, code, is_int, present):
            yield code, _ZERO.get(kind, "0")
            yield from ((flag, FALSE) for flag in (is_int, present) if flag not in (TRUE, FALSE))
        case Outside(Items(), index=index):
            yield index, "0"
        case Group(items):
            for item in items:
                yield from _zeros(item)


def _copy(out: Writer, layout: Value) -> Value:
    match layout:
        case Number(kind, code, is_int, present):
            return Number(kind, out.let(code), out.let(is_int), out.let(present))
        case Outside(Items(), index=index):
            return replace(layout, index=out.let(index))
        case Group(items):
            return Group(tuple(_copy(out, item) for item in items))
    return layout
