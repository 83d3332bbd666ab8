"""A field's shape: the TOML that it accepts, derived from its type annotation."""

from __future__ import annotations

import collections.abc
import dataclasses
import enum
from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ecs.i18n.language import TRANSLATABLE
from ecs.mods.action import Action
from ecs.mods.problems import ModError
from ecs.stock import Lifetime, Sprite
from ecs.time import TimeEffect
from ecs.world import Component

_FLOAT32_MAX = float(np.finfo(np.float32).max)
_MARKS = {"non-negative": Meta(ge=0), "f32": Meta(ge=-_FLOAT32_MAX, le=_FLOAT32_MAX)}
# Code may push these columns out of range for a while, as a fade does. In TOML that is an error.
_STOCK_RANGES: dict[type, dict[str, Meta]] = {
    Sprite: {
        "tint": Meta(ge=0, le=0xFFFFFF),
        "opacity": Meta(ge=0, le=1),
        "scale": Meta(ge=0),
        "stretch": Meta(ge=0),
    },
    Lifetime: {"left": Meta(ge=0)},
}
_CONTAINERS: dict[object, type] = {
    tuple: tuple,
    list: list,
    set: set,
    frozenset: frozenset,
    collections.abc.Sequence: tuple,
    collections.abc.Iterable: tuple,
}


@dataclass(frozen=True, slots=True)
class Scalar:
    """Anything that msgspec converts whole. The value must pass as each of `checks`."""

    kind: Any
    checks: tuple[Any, ...]
    is_translatable: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """An enum or a literal: each value, by how it is written."""

    options: dict[Any, Any]


@dataclass(frozen=True, slots=True)
class Reference:
    """The name of a prefab, definition, image or sound. It must match the pattern in `only`."""

    kind: type
    only: Meta | None = None


@dataclass(frozen=True, slots=True)
class ChoiceOrReference:
    """`Literal[...] | Definition`: a built-in word, or the dotted name of one that data adds."""

    choice: Choice
    reference: Reference


@dataclass(frozen=True, slots=True)
class ComponentName:
    """A component type, written as it is in a prefab."""


@dataclass(frozen=True, slots=True)
class Items:
    item: Shape
    container: type
    least: int
    most: int | None


@dataclass(frozen=True, slots=True)
class Lookup:
    """A dict with keys of the writer's choosing."""

    item: Shape


@dataclass(frozen=True, slots=True)
class Record:
    """A component, Struct or dataclass. If it is `named`, the loader fills in its `name`."""

    kind: type
    named: bool = False


@dataclass(frozen=True, slots=True)
class AnyAction:
    """A table whose `action` key says which subclass of `base` it is."""

    base: type


@dataclass(frozen=True, slots=True)
class Components:
    """The body of a prefab."""


Table: TypeAlias = Record | Lookup | Components
Shape: TypeAlias = (
    Scalar | Choice | Reference | ChoiceOrReference | ComponentName | Items | AnyAction | Table
)


@dataclass(frozen=True, slots=True)
class Slot:
    """A field that data may fill. It is required if it has no `default`."""

    hint: Any
    default: Callable[[], Any] | None


def slots_of(kind: type[Any]) -> dict[str, Slot]:
    hints = get_type_hints(kind, include_extras=True)
    for name, bounds in _STOCK_RANGES.get(kind, {}).items():
        hints[name] = Annotated[hints[name], bounds]
    fields: list[tuple[str, Any, Any]]
    if issubclass(kind, Component):
        fields = [(each.name, each.default, MISSING) for each in kind.__fields__]
        if issubclass(kind, Sprite):
            fields = [each for each in fields if not each[0].startswith("last_")]
    elif issubclass(kind, Struct):
        fields = [(f.name, f.default, f.default_factory) for f in msgspec.structs.fields(kind)]
    else:
        fields = [
            (f.name, f.default, f.default_factory) for f in dataclasses.fields(kind) if f.init
        ]
        if kind is TimeEffect:  # data knows no entity's id
            fields = [each for each in fields if each[0] != "owner"]
    return {name: Slot(hints[name], _default(value, factory)) for name, value, factory in fields}


def _default(value: Any, factory: Any) -> Callable[[], Any] | None:
    if value is not MISSING and value is not msgspec.NODEFAULT:
        return lambda: value
    return factory if callable(factory) else None


class Shapes:
    """The fields of each record type. Fields of the `catalogued` types are written as names."""

    def __init__(self, catalogued: Collection[type]) -> None:
        self._catalogued = catalogued
        self._fields: dict[Record, dict[str, tuple[Shape, Slot]]] = {}

    def fields(self, record: Record) -> dict[str, tuple[Shape, Slot]]:
        if record not in self._fields:
            try:
                slots = slots_of(record.kind)
            except Exception as error:  # annotations are a mod's own Python
                cause = f"the annotations of {record.kind.__name__} cannot be read: {error}"
                raise ModError(cause) from None
            if record.named:
                del slots["name"]
            self._fields[record] = {name: (self.of(s.hint), s) for name, s in slots.items()}
        return self._fields[record]

    def of(self, hint: Any, marks: tuple[Any, ...] = ()) -> Shape:
        origin, args = get_origin(hint) or hint, get_args(hint)
        if origin is Annotated:
            return self.of(args[0], (*marks, *args[1:]))
        if hint is type or (origin in (Union, UnionType) and type in args):
            return ComponentName()
        if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
            return self.of(args[args[0] is NoneType], marks)
        if origin in (Union, UnionType) and len(args) == 2 and args[1] in self._catalogued:
            words = self.of(args[0])
            if isinstance(words, Choice):
                return ChoiceOrReference(words, Reference(args[1]))
        if "ref" in marks or hint in self._catalogued:
            patterns = (mark for mark in marks if isinstance(mark, Meta) and mark.pattern)
            return Reference(hint, next(patterns, None))
        if origin is Literal:
            return Choice({option: option for option in args if option is not None})
        marks = tuple(_MARKS.get(mark, mark) if isinstance(mark, str) else mark for mark in marks)
        metas = [mark for mark in marks if isinstance(mark, Meta)]
        if origin in _CONTAINERS and len(set(args) - {...}) == 1:
            if origin is tuple and ... not in args:
                return Items(self.of(args[0]), tuple, len(args), len(args))
            least = max((meta.min_length or 0 for meta in metas), default=0)
            most = min((m.max_length for m in metas if m.max_length is not None), default=None)
            return Items(self.of(args[0]), _CONTAINERS[origin], least, most)
        if origin in (dict, collections.abc.Mapping) and args[:1] == (str,):
            return Lookup(self.of(args[1]))
        if isinstance(hint, type):
            if issubclass(hint, enum.Enum):
                return Choice({name.lower(): each for name, each in hint.__members__.items()})
            if issubclass(hint, Action):
                return AnyAction(hint)
            if issubclass(hint, Struct | Component) or dataclasses.is_dataclass(hint):
                return Record(hint)
        checks = tuple(Annotated[hint, meta] for meta in metas) or (hint,)
        return Scalar(hint, checks, TRANSLATABLE in marks)
