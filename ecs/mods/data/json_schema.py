"""JSON Schema for a file of definitions, for completion in editors."""

from typing import Any, TypeAlias

import msgspec

from ecs.mods.data.definitions import shape_of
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
)
from ecs.mods.data.patches import CONDITION, OPERATIONS
from ecs.mods.data.registry import Registry
from ecs.mods.mod import Kind
from ecs.mods.problems import ModError

Schema: TypeAlias = dict[str, Any]
_Shared: TypeAlias = Record | Components | AnyAction | Reference | ComponentName

_INDEX = "^([0-9]+|[*])$"


def definitions_schema(registry: Registry) -> Schema:
    """No field is required, since any may be inherited; and a name may be one not yet loaded."""
    writer = _Writer(registry)
    kinds = {name: writer.kind(kind) for name, kind in registry.kinds.items()}
    patches = {name: writer.patches(kind) for name, kind in registry.kinds.items()}
    patch = {"type": "object", "properties": patches}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Mod definitions",
        **_table({**kinds, "patch": patch, "$schema": {"type": "string"}}),
        "definitions": writer.shared,
    }


class _Writer:
    """`operation` is a patch operation to write the schema for, or empty for a definition."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._keys: dict[object, str] = {}
        self.shared: dict[str, Schema] = {}

    def kind(self, kind: Kind) -> Schema:
        fields = self._members(shape_of(kind), "")
        if kind.role == "settings":
            return _table(fields)
        header = {"extend": self._of(Reference(kind.cls), ""), "abstract": {"type": "boolean"}}
        return {"type": "object", "additionalProperties": _table(header | fields)}

    def patches(self, kind: Kind) -> Schema:
        operations = {operation: self._of(shape_of(kind), operation) for operation in OPERATIONS}
        patch = _table({**operations, CONDITION: {"type": "string"}})
        return patch if kind.role == "settings" else _lookup(patch)

    def _of(self, shape: Shape, operation: str) -> Schema:
        if isinstance(shape, Record | Components | AnyAction):
            return self._shared(shape, operation)
        if isinstance(shape, Lookup):
            table = _lookup(self._of(shape.item, operation))
            return _removable(table) if operation == "remove" else table
        if isinstance(shape, Items):
            return self._items(shape, operation)
        if operation in ("add", "multiply"):
            return {"type": "number"}
        if operation == "remove":
            return {"const": True}
        if isinstance(shape, ChoiceOrReference):
            return {"anyOf": [self._of(shape.choice, ""), self._of(shape.reference, "")]}
        if isinstance(shape, Choice):
            return {"enum": list(shape.options)}
        return _scalar(shape) if isinstance(shape, Scalar) else self._shared(shape, "")

    def _items(self, shape: Items, operation: str) -> Schema:
        item = self._of(shape.item, "")
        whole: Schema = {"type": "array", "items": item}
        if not operation:
            return whole | ({} if shape.most is None else {"maxItems": shape.most})
        by_index = _table({}) | {"patternProperties": {_INDEX: self._of(shape.item, operation)}}
        others = {"set": [whole], "append": [whole, item], "remove": [whole, item, {"const": True}]}
        return {"anyOf": [by_index, *others.get(operation, [])]}

    def _shared(self, shape: _Shared, operation: str) -> Schema:
        if (shape, operation) not in self._keys:
            self._keys[shape, operation] = key = str(len(self._keys))
            self.shared[key] = self._body(shape, operation)
        return {"$ref": f"#/definitions/{self._keys[shape, operation]}"}

    def _body(self, shape: _Shared, operation: str) -> Schema:
        if isinstance(shape, Reference):
            return _name(list(self._registry.authors[shape.kind]))
        if isinstance(shape, ComponentName):
            return _name(list(self._registry.components.spellings()))
        if isinstance(shape, AnyAction):
            options = [
                _table({"action": {"const": name}, **self._members(Record(kind), operation)})
                for name, kind in self._registry.actions.spellings().items()
                if issubclass(kind, shape.base)
            ]
            body: Schema = {"anyOf": options} if options else {"type": "object"}
            body |= {} if operation else {"required": ["action"]}
        else:
            body = _table(self._members(shape, operation))
            if isinstance(shape, Record) and shape.kind.__doc__:
                body["description"] = " ".join(shape.kind.__doc__.partition("Example:")[0].split())
        return _removable(body) if operation == "remove" else body

    def _members(self, shape: Shape, operation: str) -> Schema:
        if isinstance(shape, Record):
            try:
                fields = self._registry.shapes.fields(shape)
            except ModError:  # loading reports this, if a mod uses the class
                return {}
            return {name: self._of(inner, operation) for name, (inner, _) in fields.items()}
        components = self._registry.components
        members = {
            n: self._of(Record(kind), operation) for n, kind in components.spellings().items()
        }
        for name, owners in components.owners.items():
            if len(owners) > 1:
                members[name] = {"anyOf": [members[f"{mod}:{name}"] for mod in owners]}
        return members


def _table(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _name(known: list[str]) -> Schema:
    return {"anyOf": [{"enum": known}, {"type": "string"}]} if known else {"type": "string"}


def _lookup(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def _removable(table: Schema) -> Schema:
    paths = {"type": ["string", "array"], "items": {"type": "string"}}
    return {"anyOf": [table, paths, {"const": True}]}


def _scalar(shape: Scalar) -> Schema:
    try:
        parts, nested = msgspec.json.schema_components(shape.checks)
    except (TypeError, ValueError):  # no JSON type stands for it
        return {}
    return {} if nested else parts[0] if len(parts) == 1 else {"allOf": list(parts)}
