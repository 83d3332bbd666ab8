"""Validates a mod's TOML values against the shapes of their fields."""

import re
from typing import Any

from ecs.mods.data.field_shapes import (
    AnyAction,
    Choice,
    ChoiceOrReference,
    ComponentName,
    Components,
    Items,
    Lookup,
    Record,
    Reference,
    Scalar,
    Shape,
    Shapes,
    Table,
)
from ecs.mods.data.registry import Registry
from ecs.mods.data.scalars import read_choice, read_scalar
from ecs.mods.data.tree import BAD, Node, Origin
from ecs.mods.disk.files import nfc
from ecs.mods.mod import HEADER_KEYS
from ecs.mods.problems import ModError, closest, quoted


class Validator:
    """Reads values written at `origin`. Completeness is judged later, after merges and patches."""

    def __init__(self, registry: Registry, origin: Origin) -> None:
        self._registry = registry
        self._origin = origin

    def read(self, shape: Shape, written: Any, key: str) -> Node:
        try:
            if isinstance(shape, AnyAction):
                shape, written = self._action(shape, written)
            elif isinstance(shape, ChoiceOrReference):
                shape = self._either(shape, written)
            value = self._value(shape, written, key)
        except ModError as error:
            self._registry.report(self._origin, key, error)
            value = BAD
        return Node(shape, value, self._origin)

    def member(self, table: Table, name: str) -> tuple[str, Shape]:
        """The key under which a table keeps `name`, and the shape of its value."""
        registry = self._registry
        if isinstance(table, Lookup):
            return name, table.item
        if isinstance(table, Components):
            kind = registry.find_class(registry.components, name, self._origin.mod)
            return registry.components.labels[kind], Record(kind)
        fields = registry.shapes.fields(table)
        if name in fields:
            return name, fields[name][0]
        if table.named and name == "name":
            raise ModError("is filled in from the table's own name, and cannot be written")
        header = [key for key in HEADER_KEYS if table.named and key != name]
        suggestion = closest(name, [*fields, *header])
        listing = "" if suggestion else f"; it has {', '.join(fields) or 'none'}"
        raise ModError(
            f"{table.kind.__name__} has no field {quoted(name)}{listing}", suggestion=suggestion
        )

    def _value(self, shape: Shape, written: Any, key: str) -> Any:
        if isinstance(shape, Scalar):
            return read_scalar(shape, written)
        if isinstance(shape, Choice):
            return read_choice(shape, written)
        if isinstance(shape, Reference):
            return self._name(shape, written)
        if isinstance(shape, ComponentName):
            registry = self._registry
            return registry.find_class(registry.components, _text(written), self._origin.mod)
        if isinstance(shape, Items):
            if not isinstance(written, list):
                raise ModError(f"must be a list, not {quoted(written)}")
            return [self.read(shape.item, item, f"{key}.{i}") for i, item in enumerate(written)]
        assert isinstance(shape, Table)
        return self._table(shape, require_table(written), key)

    def _table(self, shape: Table, written: dict[str, Any], key: str) -> dict[str, Node]:
        nodes, misspelt = {}, {}
        for name, value in written.items():
            try:
                label, inner = self.member(shape, name)
                if label in nodes:
                    raise ModError(f"is {label!r} again, under another name")
                nodes[label] = self.read(inner, value, f"{key}.{name}")
            except ModError as error:
                self._registry.report(self._origin, f"{key}.{name}", error)
                misspelt[error.suggestion] = Node(shape, BAD, self._origin)  # not also missing
        return misspelt | nodes

    def _either(self, shape: ChoiceOrReference, written: Any) -> Shape:
        if not isinstance(written, str) or written in shape.choice.options:
            return shape.choice
        defined = self._registry.authors[shape.reference.kind]
        is_name = "." in written or any(each.endswith(f".{written}") for each in defined)
        return shape.reference if is_name else shape.choice

    def _name(self, shape: Reference, written: Any) -> Any:
        registry, name, mod = self._registry, nfc(_text(written)), self._origin.mod
        is_defined = any(kind.cls is shape.kind for kind in registry.kinds.values())
        if (
            is_defined
            and name not in registry.authors[shape.kind]
            and registry.may_be_unparsed(mod)
        ):
            return BAD
        registry.require_name(shape.kind, name, mod)
        if is_defined and name in registry.abstract:
            raise ModError(f"{name!r} is abstract, so it can only be extended")
        if shape.only and not re.search(shape.only.pattern or "", name):
            wanted = shape.only.description or f"a name that matches {shape.only.pattern}"
            raise ModError(f"must be {wanted}, not {name!r}")
        return name

    def _action(self, shape: AnyAction, written: Any) -> tuple[Record, dict[str, Any]]:
        fields = dict(require_table(written))
        name = fields.pop("action", None)
        if not isinstance(name, str):
            raise ModError('needs the name of an action, as in { action = "name" }')
        kind = self._registry.find_class(self._registry.actions, name, self._origin.mod)
        if not issubclass(kind, shape.base):
            raise ModError(f"{name!r} is not a kind of {shape.base.__name__}")
        return Record(kind), fields


def _text(written: Any) -> str:
    if not isinstance(written, str):
        raise ModError(f"must be a name in quotes, not {quoted(written)}")
    return written


def require_table(written: Any) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise ModError(f"must be a table, such as {{}} or {{ field = 1 }}, not {quoted(written)}")
    return written


def default_of(shapes: Shapes, table: Shape, name: str) -> Node | None:
    """A field's default as a node, for patches to change and explanations to list."""
    if not isinstance(table, Record):
        return None
    shape, slot = shapes.fields(table)[name]
    return None if slot.default is None else _as_node(shapes, shape, slot.default())


def _as_node(shapes: Shapes, shape: Shape, value: Any) -> Node:
    if value is not None:
        if isinstance(shape, AnyAction | Record):
            shape = Record(type(value))
            fields = shapes.fields(shape).items()
            value = {name: _as_node(shapes, s, getattr(value, name)) for name, (s, _) in fields}
        elif isinstance(shape, Items):
            value = [_as_node(shapes, shape.item, item) for item in value]
        elif isinstance(shape, Lookup):
            value = {name: _as_node(shapes, shape.item, item) for name, item in value.items()}
    return Node(shape, value, None)
