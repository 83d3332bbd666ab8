"""Applies patches to definitions: `set`, `add`, `multiply`, `append` and `remove`."""

from dataclasses import replace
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

_NUMBER = Scalar(float, (float,))


def patched(
    registry: Registry, node: Node, origin: Origin, patch: dict[str, Any], history: PatchHistory
) -> Node:
    """`node` after each operation of one patch table, in the order written."""
    for operation, written in patch.items():
        key = f"patch.{origin.name}.{operation}"
        try:
            if operation not in OPERATIONS:
                cause = f"a patch can {', '.join(OPERATIONS)}, as in set.{operation}"
                raise ModError(cause, suggestion=closest(operation, [*OPERATIONS, CONDITION]))
            edit = _Edit(registry, replace(origin, how=operation), history)
            node = edit.inside(node, written, (), key)
        except ModError as error:
            registry.report(origin, key, error)
    return node


class _Edit:
    """One operation, followed down its table of keys to the values that it changes."""

    def __init__(self, registry: Registry, origin: Origin, history: PatchHistory) -> None:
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
        for name, value in require_table(written).items():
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

    def _member(self, node: Node, name: str) -> tuple[str | int, Shape]:
        if isinstance(node.shape, Table):
            return self._validator.member(node.shape, name)
        assert isinstance(node.shape, Items)
        count = len(node.value)
        if not (name.isdecimal() and len(name) < 10 and int(name) < count):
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
            if len(kept) == len(before) and unwanted.value is not BAD:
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
        if self._operation == "remove":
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
    return isinstance(written, dict) and bool(written) and all(map(str.isdecimal, written))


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
