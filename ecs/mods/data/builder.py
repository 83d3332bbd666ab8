"""Builds prefabs and structs from resolved definitions, and reports missing fields."""

from operator import attrgetter
from typing import Any, TypeAlias

from ecs.mods.data.definitions import Definition
from ecs.mods.data.field_shapes import Components, Items, Record, Reference
from ecs.mods.data.registry import Registry
from ecs.mods.data.tree import BAD, Node, dependencies_first
from ecs.mods.mod import snake_case
from ecs.mods.problems import ModError, cycle_text
from ecs.world.prefab import Prefab

Catalogs: TypeAlias = dict[type, dict[str, Any]]


class Builder:
    """Fills `catalogs`, which starts with the images and sounds, and `settings`."""

    def __init__(self, registry: Registry, catalogs: Catalogs) -> None:
        self._registry = registry
        self._catalogs = catalogs
        self.settings: list[object] = []

    def build(self, definitions: dict[str, Definition]) -> None:
        unbuilt = self._registry.abstract | self._registry.removed.keys()
        concrete = {name: each for name, each in definitions.items() if name not in unbuilt}
        structs = {n: each for n, each in concrete.items() if each.kind.role == "definitions"}
        # Prefabs exist before they are filled, so they can refer to one another in cycles.
        for name, definition in concrete.items():
            if definition.kind.role == "prefabs":
                self._catalogs[Prefab][name] = Prefab(name)
            elif name in structs:
                self._catalogs[definition.kind.cls][name] = BAD
        for name in self._struct_order(structs):
            self._catalogs[structs[name].kind.cls][name] = self._build_definition(structs[name])
        for name, definition in concrete.items():
            if definition.kind.role == "prefabs":
                self._catalogs[Prefab][name].components = self._build_definition(definition)
                self._check_required(definition)
            elif definition.kind.role == "settings":
                self.settings.append(self._build_definition(definition))

    def _struct_order(self, structs: dict[str, Definition]) -> list[str]:
        needs = {name: _names_in(each.node, structs) for name, each in structs.items()}
        order, cycles = dependencies_first(needs)
        for cycle in cycles:
            cause = f"only prefabs can refer to each other in a cycle: {cycle_text(cycle)}"
            self._blame(structs[cycle[0]], structs[cycle[0]].node, cycle[0], cause)
        return order

    def _build_definition(self, definition: Definition) -> Any:
        node = definition.node
        return BAD if node is None else self._build_node(definition, node, definition.origin.name)

    def _build_node(self, definition: Definition, node: Node, key: str) -> Any:
        shape, value = node.shape, node.value
        if isinstance(shape, Reference) and isinstance(value, str):
            if value in self._catalogs[shape.kind]:
                return self._catalogs[shape.kind][value]
            remover = self._registry.removed[value]
            cause = f"refers to {value!r}, which mod {remover.mod!r} ({remover.file}) removes"
            self._registry.report(node.origin or definition.origin, key, cause)
            return BAD
        if not (node.is_table or node.is_list):
            return value
        children = value.items() if node.is_table else enumerate(value)
        parts: dict[Any, Any] = {
            name: self._build_node(definition, child, f"{key}.{name}") for name, child in children
        }
        try:
            complete = self._is_complete(definition, node, key)
            if not complete or any(part is BAD for part in parts.values()):
                return BAD
            if isinstance(shape, Record):
                named = {"name": definition.origin.name} if shape.named else {}
                return shape.kind(**named, **parts)
            if isinstance(shape, Items):
                return shape.container(parts.values())
            return tuple(parts.values()) if isinstance(shape, Components) else parts
        except Exception as error:  # a `__post_init__` may refuse a combination of values
            plain = isinstance(error, ModError | ValueError)
            self._blame(definition, node, key, str(error) if plain else repr(error))
            return BAD

    def _is_complete(self, definition: Definition, node: Node, key: str) -> bool:
        shape, count = node.shape, len(node.value)
        if isinstance(shape, Items):
            if count < shape.least:
                raise ModError(f"needs at least {shape.least} items, not {count}")
            if shape.most is not None and count > shape.most:
                raise ModError(f"takes at most {shape.most} items, not {count}")
        if not isinstance(shape, Record):
            return True
        fields = self._registry.shapes.fields(shape).items()
        missing = [name for name, (_, slot) in fields if not (slot.default or name in node.value)]
        if not self._registry.may_be_unparsed(definition.origin.mod) or definition.body:
            for name in missing:
                self._blame(definition, node, f"{key}.{name}", "is missing, and has no default")
        return not missing

    def _check_required(self, definition: Definition) -> None:
        node, kind = definition.node, definition.kind
        for component in kind.requires:
            label = self._registry.components.labels.get(component, snake_case(component))
            if node is not None and label not in node.value:
                cause = f"is missing, and every {kind.name} needs one"
                key = f"{definition.origin.name}.{label}"
                self._registry.report(node.origin or definition.origin, key, cause)

    def _blame(self, definition: Definition, node: Node | None, key: str, cause: str) -> None:
        """Report an error in a whole table against the last mod that wrote to it."""
        written = [each.origin for each in node.walk() if each.origin] if node else []
        origin = max([definition.origin, *written], key=attrgetter("rank"))
        self._registry.report(origin, key, cause)


def _names_in(node: Node | None, structs: dict[str, Definition]) -> list[str]:
    return [
        each.value
        for each in (node.walk() if node else ())
        if isinstance(each.shape, Reference)
        and isinstance(each.value, str)
        and each.value in structs
        and structs[each.value].kind.cls is each.shape.kind
    ]
