"""Applies patches to definitions: `set`, `add`, `multiply`, `append` and `remove`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ecs.mods.data.conflicts import KeyPath, PatchHistory
from ecs.mods.data.field_shapes import AnyAction, Items, Reference, Scalar, Shape, Table
from ecs.mods.data.registry import Registry
from ecs.mods.data.scalars import read_scalar
from ecs.mods.data.tree import BAD, Node, Origin
from ecs.mods.data.validator import Validator, default_of, require_table
from ecs.mods.disk.files import nfc
from ecs.mods.disk.limits import TOML_DEPTH
from ecs.mods.problems import ModError, closest, quoted

OPERATIONS = ("set", "add", "multiply", "append", "remove")
CONDITION = "only_with"
EVERY_ITEM = "*"

_NUMBER = Scalar(float, (float,))


@dataclass(eq=False, slots=True)
class Patch:
    """One patch table. If `origin.name` is a pattern, it passes over what a match lacks."""

    origin: Origin
    operations: dict[str, Any]
    is_pattern: bool = False


def patched(registry: Registry, name: str, node: Node, patch: Patch, history: PatchHistory) -> Node:
    """The definition's `node` after each operation of the patch, in the order written."""
    origin = replace(patch.origin, name=name)
    for operation, written in patch.operations.items():
        key = f"patch.{patch.origin.name}.{operation}"
        try:
            if operation not in OPERATIONS:
                cause = f"a patch can {', '.join(OPERATIONS)}, as in set.{operation}"
                raise ModError(cause, suggestion=closest(operation, [*OPERATIONS, CONDITION]))
            edit = _Edit(registry, replace(origin, how=operation), history, patch.is_pattern)
            node = edit.inside(node, written, (), key)
        except ModError as error:
            registry.report(origin, key, error)
    return node


class _Edit:
    """One operation, followed down its table of keys to the values that it changes."""

    def __init__(
        self, registry: Registry, origin: Origin, history: PatchHistory, is_pattern: bool
    ) -> None:
        self._is_pattern = is_pattern
        self._registry = registry
        self._origin = origin
        self._operation = origin.how
        self._history = history
        self._validator = Validator(registry, origin)

    def inside(self, node: Node, written: Any, path: KeyPath, key: str) -> Node:
        """A table or a list, with the members that `written` names changed."""
        if self._operation == "remove" and isinstance(written, str | list):
            written = _paths_as_table(written)
        members = dict(node.value) if node.is_table else dict(enumerate(node.value))
        count = len(members)
        for name, value in self._named(node, require_table(written)):
            inner_key = f"{key}.{name}"
            try:
                label, shape = self._member(node, name)
                inner_path = (*path, str(label))
                if self._operation == "remove" and value is True:
                    if members.pop(label, None) is not None:
                        self._replaced(inner_path, inner_key, removal=True)
                    continue
                old = members.get(label) or default_of(self._registry.shapes, node.shape, name)
                if new := self._changed(shape, old, value, inner_path, inner_key):
                    members[label] = new
            except ModError as error:
                self._registry.report(self._origin, inner_key, error)
        origin = self._origin if len(members) < count else node.origin
        return Node(node.shape, members if node.is_table else list(members.values()), origin)

    def _named(self, node: Node, written: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """In a list, "*" stands for every index."""
        for name, value in written.items():
            if node.is_list and name == EVERY_ITEM:
                yield from ((str(index), value) for index in range(len(node.value)))
            elif not (node.is_list and self._is_pattern and _is_past(name, len(node.value))):
                yield name, value

    def _member(self, node: Node, name: str) -> tuple[str | int, Shape]:
        if isinstance(node.shape, Table):
            return self._validator.member(node.shape, name)
        assert isinstance(node.shape, Items)
        count = len(node.value)
        if not name.isdecimal() or _is_past(name, count):
            raise ModError(f"is no index of this list, which has {count} items, counted from 0")
        return int(name), node.shape.item

    def _changed(
        self, shape: Shape, old: Node | None, written: Any, path: KeyPath, key: str
    ) -> Node | None:
        if self._operation == "set":
            return self._set(shape, old, written, path, key)
        if old is not None and old.value is None and isinstance(shape, Items):
            old = Node(shape, [], None)
        if old is None or old.value is None:
            self._nothing_to_change(path, key)
            return None
        if old.value is BAD:
            return None
        if old.is_list and not _are_indices(written):
            if self._operation == "remove" and written != {}:  # {} would match every item
                return self._without(old, written, path, key)
            if self._operation == "append":
                return self._appended(old, written, path, key)
        if old.is_table or old.is_list:
            return self.inside(old, written, path, key)
        if self._operation == "remove":
            raise ModError(f"must be true, to remove it, not {quoted(written)}")
        if self._operation == "append":
            raise ModError("is not a list, so nothing can be appended to it")
        return self._calculated(old, written, path)

    def _set(self, shape: Shape, old: Node | None, written: Any, path: KeyPath, key: str) -> Node:
        if isinstance(written, dict):
            if isinstance(shape, Table) and not (old and old.is_table):
                old = Node(shape, {}, self._origin)
                if not written:
                    self._replaced(path, key)
            is_new_action = isinstance(shape, AnyAction) and "action" in written
            if old and (old.is_table or old.is_list) and not is_new_action:
                return self.inside(old, written, path, key)
        self._replaced(path, key)
        return self._validator.read(shape, written, key)

    def _calculated(self, old: Node, written: Any, path: KeyPath) -> Node:
        shape = old.shape
        if not (isinstance(shape, Scalar) and type(old.value) in (int, float)):
            raise ModError(f"is not a number, so `{self._operation}` cannot change it")
        read_scalar(_NUMBER, written)
        if self._operation == "add":
            value, how = old.value + written, f"added {written}"
        else:
            value, how = old.value * written, f"multiplied by {written}"
        try:
            if shape.kind is int and isinstance(value, float):
                value = round(read_scalar(_NUMBER, value))
            value = read_scalar(shape, value)
        except ModError as error:
            raise ModError(f"the result {error}") from None
        self._history.compose(path, self._origin)
        return Node(shape, value, replace(self._origin, how=how, earlier=old.origin))

    def _appended(self, old: Node, written: Any, path: KeyPath, key: str) -> Node:
        validator = Validator(self._registry, replace(self._origin, how="appended"))
        items = validator.read(old.shape, _as_list(written), key)
        self._history.compose(path, self._origin)
        return Node(old.shape, [*old.value, *items.value], old.origin)

    def _without(self, old: Node, written: Any, path: KeyPath, key: str) -> Node:
        kept = old.value
        for index, unwanted in enumerate(
            self._validator.read(old.shape, _as_list(written), key).value
        ):
            before, kept = kept, [item for item in kept if not self._matches(item, unwanted)]
            if len(kept) == len(before) and unwanted.value is not BAD and not self._is_pattern:
                cause = "is not in the list, so it was not removed"
                self._registry.report(self._origin, f"{key}.{index}", cause, "warning")
        self._history.compose(path, self._origin)
        return Node(old.shape, kept, replace(self._origin, how="removed items"))

    def _matches(self, node: Node | None, pattern: Node) -> bool:
        """A table matches if it has the fields that the pattern lists."""
        if node is None or node.shape != pattern.shape or BAD in (node.value, pattern.value):
            return False
        if node.is_table:
            shapes = self._registry.shapes
            return all(
                part.value is not BAD
                and self._matches(
                    node.value.get(name) or default_of(shapes, node.shape, name), part
                )
                for name, part in pattern.value.items()
            )
        if node.is_list:
            same_length = len(node.value) == len(pattern.value)
            return same_length and all(map(self._matches, node.value, pattern.value))
        if isinstance(node.shape, Reference):
            return bool(getattr(node.value, "name", node.value) == pattern.value)
        return bool(node.value == pattern.value)

    def _nothing_to_change(self, path: KeyPath, key: str) -> None:
        if self._operation == "remove" or self._is_pattern:
            return
        remover = self._history.remover(path)
        if remover is None or remover.mod == self._origin.mod:
            raise ModError(f"{self._origin.name} has no {'.'.join(path)} to change; use `set`")
        cause = f"does nothing, since mod {remover.mod!r} ({remover.file}) removed it"
        self._registry.report(self._origin, key, cause, "warning")

    def _replaced(self, path: KeyPath, key: str, *, removal: bool = False) -> None:
        origin = self._origin
        for other in self._history.replace(path, origin, removal=removal):
            cause = (
                f"mods {other.mod!r} ({other.file}) and {origin.mod!r} both change "
                f"{'.'.join((origin.name, *path))}; {origin.mod!r} loads later and wins"
            )
            self._registry.report(origin, key, cause, "warning")


def _as_list(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [written]


def _are_indices(written: Any) -> bool:
    keys = written if isinstance(written, dict) else ()
    return bool(keys) and all(key.isdecimal() or key == EVERY_ITEM for key in keys)


def _is_past(index: str, count: int) -> bool:
    return index.isdecimal() and (len(index) >= 10 or int(index) >= count)


def _paths_as_table(written: str | list[Any]) -> dict[str, Any]:
    """`remove = ["a", "b.c"]` says what `remove.a = true` and `remove.b.c = true` do."""
    table: dict[str, Any] = {}
    for path in _as_list(written):
        if not isinstance(path, str):
            raise ModError(f"must list names in quotes, not {quoted(path)}")
        *parents, last = nfc(path).split(".", TOML_DEPTH)
        inner = table
        for name in parents:
            inner = {} if inner.get(name) is True else inner.setdefault(name, {})
        inner[last] = True
    return table
