"""Reads numbers off resources, `Ref` items and globals, and writes those of resources."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from functools import partial
from numbers import Integral
from typing import Any, get_args, get_origin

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
    literal,
)
from ecs.per_entity.compiler.writer import Writer
from ecs.per_entity.inputs import (
    CELLS,
    IS_FLOAT,
    IS_INT,
    IS_NONE,
    IS_UNUSABLE,
    Input,
    Items,
    Resource,
    Variable,
)
from ecs.per_entity.parameters import evaluate, unwrap
from ecs.per_entity.rewriting import is_always_true
from ecs.world import Component


class Objects:
    def __init__(self) -> None:
        self.inputs: list[Input] = []
        self.written: list[Input] = []
        self.assumed: dict[Variable, Any] = {}
        """What is built into the kernel, which is of use only while these stay the same."""
        self.routes: defaultdict[tuple[type, str], set[object]] = defaultdict(set)
        """The ways in which each attribute of a class is reached."""

    def variable(self, out: Writer, variable: Variable) -> Value:
        """A number is read again for each run, so a change to it takes effect."""
        value = variable.get()
        if isinstance(value, Enum | bool):
            kind: type = type(value)
        elif isinstance(value, Integral | float):
            kind = float if isinstance(value, float) else int
        else:
            self.assumed[variable] = value
            return literal(value)
        if (wanted := Input(variable, "", kind)) not in self.inputs:
            self.inputs.append(wanted)
        code = _places(self.inputs.index(wanted))[0][0]
        return Number(kind, code if kind is float else _as_whole(out, kind, code))

    def attribute(self, out: Writer, owner: Outside, name: str) -> Value:
        self.routes[owner.kind, name].add((owner.root, owner.path))
        return self._typed(out, replace(owner, path=f"{owner.path}.{name}"), *_hint(owner, name))

    def presence(self, out: Writer, value: Outside) -> str:
        if isinstance(value.root, Items) and not value.path:
            return out.let(f"{value.index} != 0")
        return out.let(f"{self._cells(out, value, object)[1]} != {IS_NONE}")

    def truth(self, out: Writer, value: Outside) -> str:
        if isinstance(value.root, Items) and not value.path and is_always_true(value.kind):
            return self.presence(out, value)
        return out.let(f"{self._cells(out, value, object)[0]} != 0.0")

    def is_text(self, out: Writer, value: Outside, text: str) -> str:
        place = replace(value, path=f"{value.path}.__eq__({text!r})", kind=bool)
        return self._number(out, place, is_optional=False).code

    def require_exact_class(self, out: Writer, value: Outside) -> None:
        """A subclass may have other methods than those that were compiled."""
        out.require(f"{self._cells(out, value, value.kind)[0]} != 0.0")

    def write(self, out: Writer, owner: Outside, name: str, value: Value) -> None:
        kind, label = unwrap(*_hint(owner, name))[0], f"{owner.kind.__name__}.{name}"
        if not isinstance(owner.root, Resource) or owner.path or not _is_mutable(owner.kind, name):
            raise Unsupported(f"{label} is not a plain attribute of a resource, so it is read-only")
        allowed = (int, float) if kind in (int, float) else (kind,)
        value = (
            Number(kind, "0.0" if kind is float else "0", present=FALSE) if value == NONE else value
        )
        if not isinstance(value, Number) or value.kind not in allowed:
            raise Unsupported(f"{label} is not annotated to hold {describe(value)}")
        self.routes[owner.kind, name].add((owner.root, ""))
        code, tag = self._cells(out, replace(owner, path=f".{name}"), kind)
        if (written := Input(owner.root, f".{name}", kind)) not in self.written:
            self.written.append(written)
        is_int = is_int_in_python(value)
        number = Number(value.kind if value.kind is float else int, value.code)
        out.require(is_int if kind is int else TRUE)
        out.line(f"{code} = {Arithmetic(out).as_exact_float(number)}")
        out.line(
            f"{tag} = select({value.present}, select({is_int}, {IS_INT}, {IS_FLOAT}), {IS_NONE})"
        )
        out.line(f"{code}_written = 1.0")

    def loads(self, *, written: bool) -> Iterator[str]:
        for index, each in enumerate(self.inputs):
            if (each in self.written) == written:
                yield from (f"{name} = inputs[{at}]" for name, at in _places(index))

    def stores(self) -> Iterator[str]:
        for index in map(self.inputs.index, self.written):
            yield from (f"inputs[{at}] = {name}" for name, at in _places(index))

    def _typed(self, out: Writer, place: Outside, hint: Any, resolve: Any) -> Value:
        kind, _, is_optional = unwrap(hint, resolve)
        parts = get_args(kind)
        if get_origin(kind) is tuple and ... not in parts:
            length = self._cells(out, replace(place, path=f"{place.path}.__len__()"), int)[0]
            out.require(f"{length} == {len(parts)}")
            places = [replace(place, path=f"{place.path}[{at}]") for at in range(len(parts))]
            pairs = zip(places, parts, strict=True)
            return Group(tuple(self._typed(out, *pair, resolve) for pair in pairs))
        kind = get_origin(kind) or kind
        place = replace(place, kind=kind if isinstance(kind, type) else object)
        is_number = kind in (bool, int, float) or issubclass(place.kind, Enum)
        return self._number(out, place, is_optional) if is_number else place

    def _number(self, out: Writer, place: Outside, is_optional: bool) -> Number:
        code, tag = self._cells(out, place, place.kind)
        present = out.let(f"{tag} != {IS_NONE}") if is_optional else TRUE
        if not is_optional:
            out.require(f"{tag} != {IS_NONE}")
        if place.kind is float:
            return Number(float, out.let(code), out.let(f"{tag} == {IS_INT}"), present)
        return Number(place.kind, _as_whole(out, place.kind, code), FALSE, present)

    def _cells(self, out: Writer, place: Outside, kind: type) -> tuple[str, str]:
        """The variables that hold its value and its tag."""
        if (wanted := Input(place.root, place.path, kind)) not in self.inputs:
            self.inputs.append(wanted)
        (code, _), (tag, _), _ = _places(self.inputs.index(wanted))
        if isinstance(place.root, Items):
            # Assigning into a column's array is unchecked, so an index may be anything.
            known = out.let(f"({place.index} >= 0) & ({place.index} < {tag})")
            out.require(known)
            at = out.let(f"int64({code}) + 2 * select({known}, {place.index}, 0)")
            code, tag = out.let(f"inputs[{at}]"), out.let(f"inputs[{at} + 1]")
        out.require(f"{tag} != {IS_UNUSABLE}")
        return code, tag


def _as_whole(out: Writer, kind: type, code: str) -> str:
    return out.let(f"{code} != 0.0" if kind is bool else f"int64({code})")


def _places(index: int) -> list[tuple[str, int]]:
    names = f"i{index}", f"i{index}_tag", f"i{index}_written"
    return [(name, CELLS * index + offset) for offset, name in enumerate(names)]


def _hint(owner: Outside, name: str) -> tuple[Any, Any]:
    """An attribute's annotation and how to evaluate it. With none, it is taken for a number."""
    for base in owner.kind.__mro__:
        if name in (hints := inspect.get_annotations(base)):
            module = getattr(sys.modules.get(base.__module__), "__dict__", {})
            resolve = partial(evaluate, module=module, names={})
            try:
                unwrap(hints[name], resolve)
            except NameError as error:
                raise Unsupported(
                    f"the type of {base.__name__}.{name} is unknown: {error}"
                ) from None
            return hints[name], resolve
    return float | None, lambda hint: hint


def _is_mutable(kind: Any, name: str) -> bool:
    if issubclass(kind, Component) or isinstance(getattr(kind, name, None), property):
        return False
    if struct := getattr(kind, "__struct_config__", None):
        return not struct.frozen
    return kind.__setattr__ is object.__setattr__
