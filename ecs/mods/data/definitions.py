"""Gathers the tables of every mod, and resolves each through `extend` and its patches."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any, TypeAlias

from ecs.mods.data.conflicts import PatchHistory
from ecs.mods.data.field_shapes import Components, Record, Table
from ecs.mods.data.patches import CONDITION, Patch, patched
from ecs.mods.data.registry import Registry
from ecs.mods.data.tree import Node, Origin, dependencies_first, merged
from ecs.mods.data.validator import Validator, require_table
from ecs.mods.disk.files import nfc
from ecs.mods.mod import HEADER_KEYS, Kind
from ecs.mods.problems import ModError, cycle_text, quoted

_Skipped: TypeAlias = frozenset[Patch]


@dataclass(slots=True, eq=False)
class Definition:
    """One prefab, definition or settings table. `node` stays None if its ancestry is broken."""

    kind: Kind
    origin: Origin
    body: dict[str, Any]
    extend: Any = None
    patches: list[Patch] = field(default_factory=list)
    node: Node | None = None


def shape_of(kind: Kind) -> Table:
    if kind.role == "prefabs":
        return Components()
    return Record(kind.cls, named=kind.role == "definitions")


def resolve_definitions(registry: Registry) -> dict[str, Definition]:
    """Every definition by name, in the order written."""
    resolver = _Resolver(registry)
    documents = [
        (registry.origin(mod.id, file), document)
        for mod in registry.mods.values()
        for file, document in mod.package.documents.items()
    ]
    for at, document in documents:
        resolver.declare(at, document)
    resolver.declare_unwritten_settings()
    for at, document in documents:
        resolver.attach_patches(at, document.get("patch", {}))
    resolver.resolve()
    return resolver.definitions


class _Resolver:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.definitions: dict[str, Definition] = {}

    def declare(self, at: Origin, document: dict[str, Any]) -> None:
        for key, tables in document.items():
            if key in ("patch", "$schema"):
                continue
            with self._reporting(at, key):
                kind = self._registry.find_kind(key, at.mod, also=["patch"])
                if kind.role == "settings":
                    self._declare(kind, replace(at, name=key), tables)
                    continue
                for name, table in _named_tables(key, tables):
                    with self._reporting(at, name):
                        self._declare(kind, replace(at, name=name), table)

    def declare_unwritten_settings(self) -> None:
        for kind in self._registry.kinds.values():
            if kind.role == "settings" and kind.name not in self.definitions:
                origin = self._registry.origin(kind.mod, "mod.py", kind.name)
                self.definitions[kind.name] = Definition(kind, origin, {})

    def attach_patches(self, at: Origin, patches: Any) -> None:
        with self._reporting(at, "patch"):
            for key, tables in require_table(patches).items():
                with self._reporting(at, f"patch.{key}"):
                    is_single = self._is_single(key, require_table(tables))
                    for name, patch in [(key, tables)] if is_single else _named_tables(key, tables):
                        with self._reporting(at, f"patch.{name}"):
                            self._attach(replace(at, name=name), key, dict(require_table(patch)))

    def resolve(self) -> None:
        parents = {name: self._parents(each) for name, each in self.definitions.items()}
        order, cycles = dependencies_first(parents)
        for cycle in cycles:
            cause = f"these extend each other in a cycle: {cycle_text(cycle)}"
            self._registry.report(self.definitions[cycle[0]].origin, f"{cycle[0]}.extend", cause)
        self._inherit(order, {name: each[0] for name, each in parents.items() if each})

    def _inherit(self, order: list[str], parents: dict[str, str]) -> None:
        """A pattern that matches both a child and its ancestor must change the child only once.

        So the child extends a version of its parent that is without those patches.
        """
        versions: dict[str, dict[_Skipped, None]] = {name: {frozenset(): None} for name in order}
        patterns = {
            name: frozenset(patch for patch in each.patches if patch.is_pattern)
            for name, each in self.definitions.items()
        }
        for name in filter(parents.__contains__, reversed(order)):
            for skipped in list(versions[name]):
                versions[parents[name]][skipped | patterns[name]] = None
        made: dict[tuple[str, _Skipped], tuple[Node, PatchHistory]] = {}
        for name in order:
            definition = self.definitions[name]
            validator = Validator(self._registry, definition.origin)
            own = validator.read(shape_of(definition.kind), definition.body, name)
            for skipped in versions[name]:
                parent = parents.get(name, ""), skipped | patterns[name]
                inherited, earlier = made.get(parent, (None, None))
                if definition.extend is not None and inherited is None:
                    continue
                node, history = merged(inherited, own), PatchHistory(definition.origin.mod, earlier)
                for patch in definition.patches:
                    if patch not in skipped:
                        node = patched(self._registry, name, node, patch, history)
                made[name, skipped] = node, history
                if not skipped:
                    definition.node = node

    def _declare(self, kind: Kind, origin: Origin, table: Any) -> None:
        name, first = origin.name, self.definitions.get(origin.name)
        author = kind.mod if kind.role == "settings" else (first.origin if first else origin).mod
        if author != origin.mod:
            raise ModError(f"is already defined by mod {author!r}; change it with [patch.{name}]")
        if first:
            raise ModError(f"is already defined in {first.origin.file}")
        body = dict(require_table(table))
        self.definitions[name] = definition = Definition(kind, origin, body)
        if kind.role == "settings":
            return
        self._registry.authors[kind.cls][name] = origin.mod
        definition.extend, abstract = (body.pop(key, None) for key in HEADER_KEYS)
        if not isinstance(abstract, bool | None):
            cause = f"must be true or false, not {quoted(abstract)}"
            self._registry.report(origin, f"{name}.abstract", cause)
        if abstract:
            self._registry.abstract.add(name)

    def _is_single(self, key: str, tables: dict[str, Any]) -> bool:
        """Whether `[patch.key]` is itself a patch, which for an absent mod's kind is a guess."""
        kind = self._registry.kinds.get(key)
        return kind.role == "settings" if kind else CONDITION in tables

    def _attach(self, origin: Origin, key: str, patch: dict[str, Any]) -> None:
        registry = self._registry
        optional = registry.mods[origin.mod].package.info.optional
        absent = [mod for mod in optional if mod not in registry.mods]
        if CONDITION in patch:
            wanted = patch.pop(CONDITION)
            if not isinstance(wanted, str) or nfc(wanted) not in optional:
                raise ModError(f"{CONDITION} must name a mod in `optional`, not {quoted(wanted)}")
            if nfc(wanted) in absent:
                return
        name = origin.name
        is_pattern = name not in self.definitions and not set(name).isdisjoint("*?[")
        try:
            kind = registry.find_kind(key, origin.mod)
            if kind.role != "settings" and not is_pattern:
                registry.require_name(kind.cls, origin.name, origin.mod)
        except ModError as error:
            if absent:
                cause = f'is skipped (for an optional mod, add {CONDITION} = "{absent[0]}"): '
                registry.report(origin, f"patch.{origin.name}", f"{cause}{error}", "warning")
            elif not registry.may_be_unparsed(origin.mod):
                raise
            return
        names = self._matching(origin, kind) if is_pattern else [name]
        remover, removes = registry.removed.get(name), patch.get("remove") is True
        if remover and remover.mod != origin.mod and not removes:
            cause = f"changes what mod {remover.mod!r} ({remover.file}) has removed"
            registry.report(origin, f"patch.{name}", cause, "warning")
        if removes:
            if kind.role == "settings":
                raise ModError("is a table of settings, which cannot be removed")
            del patch["remove"]
            registry.removed |= {each: origin for each in names if each not in registry.removed}
        shared = Patch(origin, patch, is_pattern)
        for each in names if patch else ():
            self.definitions[each].patches.append(shared)

    def _matching(self, origin: Origin, kind: Kind) -> list[str]:
        """Like a name, a pattern sees only what this mod and earlier ones define."""
        registry = self._registry
        names = [
            name
            for name, each in self.definitions.items()
            if each.kind is kind
            and each.origin.rank <= origin.rank
            and name not in registry.abstract
            and fnmatchcase(name, origin.name)
        ]
        if not names:
            registry.report(origin, f"patch.{origin.name}", f"matches no {kind.name}", "warning")
        return names

    def _parents(self, definition: Definition) -> list[str]:
        written, origin = definition.extend, definition.origin
        if written is None:
            return []
        with self._reporting(origin, f"{origin.name}.extend"):
            if not isinstance(written, str):
                raise ModError(f"must be one name in quotes, not {quoted(written)}")
            name = nfc(written)
            if name in self.definitions or not self._registry.may_be_unparsed(origin.mod):
                self._registry.require_name(definition.kind.cls, name, origin.mod)
                return [name]
        return []

    @contextmanager
    def _reporting(self, at: Origin, key: str) -> Iterator[None]:
        try:
            yield
        except ModError as error:
            self._registry.report(at, key, error)


def _named_tables(kind: str, tables: Any) -> list[tuple[str, Any]]:
    if not isinstance(tables, dict):
        raise ModError(f"must hold tables written [{kind}.name], not {quoted(tables)}")
    return [(f"{kind}.{name}", table) for name, table in tables.items()]
