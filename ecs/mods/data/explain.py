"""Lists the final values of a definition, with who set each."""

import enum
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ecs._util.text import printable
from ecs.mods.data.field_shapes import ComponentName, Record, Reference
from ecs.mods.data.registry import Registry
from ecs.mods.data.tree import Node, Origin
from ecs.mods.data.validator import default_of


@dataclass(frozen=True, slots=True)
class Source:
    """Who last wrote a value, and `how` it came about. A default has no `mod` or `file`."""

    mod: str
    file: str
    how: str

    def __str__(self) -> str:
        return printable(f"{self.mod} ({self.file}): {self.how}" if self.mod else self.how)


class Explained(NamedTuple):
    """One value of a definition, as TOML would write it: references and enums are names."""

    key: str
    value: Any
    source: Source


def explain(registry: Registry, name: str, node: Node, key: str = "") -> Iterator[Explained]:
    shape, prefix = node.shape, f"{key}." if key else ""
    children: dict[Any, Node | None] = {}
    if node.is_list:
        children = dict(enumerate(node.value))
    elif node.is_table and isinstance(shape, Record):
        shapes = registry.shapes
        children = {
            f: node.value.get(f) or default_of(shapes, shape, f) for f in shapes.fields(shape)
        }
        if action := registry.actions.labels.get(shape.kind):
            yield Explained(f"{prefix}action", action, _source(name, node.origin))
            key = ""
    elif node.is_table:
        children = node.value
    if key and not children:
        yield Explained(key, _as_written(registry, node), _source(name, node.origin))
    for label, child in children.items():
        if child is not None:
            yield from explain(registry, name, child, f"{prefix}{label}")


def _as_written(registry: Registry, node: Node) -> Any:
    if node.is_table or node.is_list:
        return type(node.value)()
    if isinstance(node.value, enum.Enum):
        return node.value.name.lower()
    if isinstance(node.shape, ComponentName):
        return registry.components.labels.get(node.value, node.value)
    if isinstance(node.shape, Reference):
        return getattr(node.value, "name", node.value)
    return node.value


def _source(name: str, origin: Origin | None) -> Source:
    if origin is None:
        return Source("", "", "default")
    steps, step = [_how(name, origin)], origin
    while step.earlier:
        step = step.earlier
        steps.append(f"after {step.mod} ({step.file}): {_how(name, step)}")
    if step.how.startswith(("added", "multiplied")):
        steps.append("after the default")
    return Source(origin.mod, origin.file, "; ".join(steps))


def _how(name: str, origin: Origin) -> str:
    return origin.how if origin.name == name else f"{origin.how}, inherited from {origin.name}"
