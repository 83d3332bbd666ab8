"""Passes numbers between Python's objects and a kernel, through one array of floats.

Each input has three cells: its value, a tag that says what Python held, and whether the kernel has
written it. For a catalog, the first two say where its items start and how many there are. Each item
has a value and a tag.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from operator import is_
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Floats
from ecs.world.core import WorldCore

CELLS = 3
IS_NONE, IS_FLOAT, IS_INT, IS_UNUSABLE = 0.0, 1.0, 2.0, 3.0
_UNUSABLE = 0.0, IS_UNUSABLE
_UNREAD = object()
_FLOATS, _INTS = (float, np.float64), (int, np.int64, bool)
_Cells: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Resource:
    kind: type


@dataclass(frozen=True, slots=True)
class Items:
    """Every item of a catalog."""

    kind: type


@dataclass(frozen=True, slots=True)
class Variable:
    """A global, a closure's variable, or an attribute of what one holds."""

    owner_id: Hashable
    path: str  # such as "['GRAVITY']" or ".cell_contents"
    owner: Any = field(compare=False)

    @classmethod
    def of(cls, owner: object, path: str) -> "Variable":
        return cls(id(owner), path, owner)

    def get(self) -> Any:
        return eval(f"owner{self.path}", {"owner": self.owner})


Root: TypeAlias = Resource | Items | Variable


@dataclass(frozen=True, slots=True)
class Input:
    """What `path` leads to from `root`, as a `kind`.

    An `object` gives its truth. Any other class that is no number gives whether it is just that.
    """

    root: Root
    path: str
    kind: type


class Inputs:
    def __init__(
        self,
        inputs: Sequence[Input],
        written: Sequence[Input],
        assumed: Mapping[Variable, Any],
        changed: Iterable[type],
        takes_numpy: bool,
    ) -> None:
        """The kernel writes objects of the `changed` classes, so no path may lead through one."""
        self.has_writes = bool(written)
        self._cells = np.zeros(CELLS * len(inputs))
        self._view: Any = self._cells.data
        slots = [
            _Slot(CELLS * index, each, tuple(changed), takes_numpy)
            for index, each in enumerate(inputs)
        ]
        self._variables, self._resources, self._catalogs = (
            [slot for slot in slots if isinstance(slot.input.root, kind)]
            for kind in (Variable, Resource, Items)
        )
        self._written = [slot for slot in slots if slot.input in written]
        self._assumed = list(assumed.values())
        variables: list[Any] = [*assumed, *(slot.input.root for slot in self._variables)]
        self._seen: list[object] = [_UNREAD] * len(variables)
        # These are generated, since a loop would cost as much as running a few hundred entities.
        names = {f"owner{at}": each.owner for at, each in enumerate(variables)}
        reads = [f"owner{at}{each.path}" for at, each in enumerate(variables)]
        tests = " and ".join(f"{read} is seen[{at}]" for at, read in enumerate(reads))
        self._globals = eval(f"lambda: [{', '.join(reads)}]", names)
        self._are_unchanged = eval(f"lambda seen: {tests or True}", names)

    def are_as_assumed(self) -> bool:
        """Read the globals. False if one has another type now, or was built in and is replaced."""
        try:
            if self._are_unchanged(self._seen):
                return True
            seen = self._globals()
        except (KeyError, AttributeError, ValueError):  # it has been deleted
            return False
        self._seen = [_UNREAD] * len(seen)
        if not all(map(is_, seen, self._assumed)):
            return False
        for slot, value in zip(self._variables, seen[len(self._assumed) :], strict=True):
            self._view[slot.at], tag = slot.encode(value)
            if tag != (IS_FLOAT if slot.input.kind is float else IS_INT):
                return False
        self._seen = seen
        return True

    def read(self, world: WorldCore) -> Floats:
        cells, view, resources = self._cells, self._view, world.resources
        for slot in self._resources:
            try:
                value = slot.follow(resources)
            except Exception as error:  # Python raises it again if the system gets this far
                value = error
            if type(value) is float and slot.input.kind is float:
                view[slot.at], view[slot.at + 1] = value, IS_FLOAT
            else:
                view[slot.at], view[slot.at + 1] = slot.encode(value)
        if not self._catalogs:
            return cells
        more: list[float] = []
        for slot in self._catalogs:
            items = world.storage.catalogs[slot.input.root.kind].items  # type: ignore[union-attr]
            view[slot.at], view[slot.at + 1] = len(cells) + len(more), len(items)
            for item in items:
                try:
                    value = slot.follow(item)
                except Exception as error:
                    value = error
                more += slot.encode(value)
        return np.concatenate([cells, more])

    def write_back(self, world: WorldCore, cells: Floats) -> None:
        for slot in self._written:
            value, tag, is_written = cells[slot.at : slot.at + CELLS].tolist()
            if is_written:
                cells[slot.at + 2], kind = 0.0, slot.input.kind
                if tag == IS_NONE:
                    value = None
                elif issubclass(kind, Enum):
                    value = next(each for each, code in enum_codes(kind).items() if code == value)
                elif tag == IS_INT:
                    value = bool(value) if kind is bool else int(value)
                setattr(world.resources[slot.input.root.kind], slot.input.path[1:], value)  # type: ignore[union-attr]


class _Slot:
    """Where an input's cells are, and how to find its value in the resources or in an item."""

    __slots__ = ("_encode", "_refused", "at", "follow", "input")

    def __init__(
        self, at: int, wanted: Input, changed: tuple[type, ...], takes_numpy: bool
    ) -> None:
        self.at, self.input = at, wanted
        text = "given.get(kind)" if isinstance(wanted.root, Resource) else "given"
        for depth, step in enumerate(re.findall(r"\.__eq__.*|\.[^.]*", wanted.path)):
            text = f"unchanged({text}){step}" if depth else text + step
        names = {"kind": getattr(wanted.root, "kind", None), "unchanged": partial(_unless, changed)}
        self.follow: Callable[[Any], object] = eval(f"lambda given: {text}", names)
        self._encode = _encoder(wanted.kind)
        self._refused = Exception if takes_numpy else (Exception, np.generic)

    def encode(self, value: object) -> _Cells:
        if value is None:
            return 0.0, IS_NONE
        return _UNUSABLE if isinstance(value, self._refused) else self._encode(value)


def _unless(kinds: tuple[type, ...], value: object) -> object:
    if isinstance(value, kinds):
        raise ValueError
    return value


def enum_codes(kind: Any) -> dict[Any, int]:
    """The number that stands for each member in a kernel."""
    members = enumerate(dict.fromkeys(kind.__members__.values()))
    return {member: int(member) if issubclass(kind, int) else index for index, member in members}


def _encoder(kind: type) -> Callable[[Any], _Cells]:
    if kind is float:
        return lambda value: (value, IS_FLOAT) if type(value) in _FLOATS else _int(value)
    if kind is int:
        return _int
    if kind is bool:
        return lambda value: _int(bool(value)) if type(value) in (bool, np.bool_) else _UNUSABLE
    if issubclass(kind, Enum):
        codes = enum_codes(kind)
        return lambda value: _int(codes.get(value)) if type(value) is kind else _UNUSABLE
    if kind is object:
        return _truth
    return lambda value: _int(type(value) is kind)


def _truth(value: Any) -> _Cells:
    try:
        return (1.0 if value else 0.0), IS_INT
    except ValueError:  # an array is neither true nor false
        return _UNUSABLE


def _int(value: Any) -> _Cells:
    is_exact = type(value) in _INTS and -(2**53) < value < 2**53
    return (float(value), IS_INT) if is_exact else _UNUSABLE
