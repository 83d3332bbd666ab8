"""What a save holds. Everything in it goes by name, so it can be handled without its classes."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from ecs._util.arrays import Array, Indices, Mask
from ecs.snapshots.addresses import Addresses
from ecs.snapshots.graph import Node, is_links
from ecs.snapshots.migrations import Versions
from ecs.time.timed_input import InputState
from ecs.time.timestep import TimeState

WHOLE = ""  # the one column of an object component
ALIASED = "*"  # the same, if esper's `type_alias` has put objects of unrelated classes there


class Block(Struct, frozen=True):
    """An array of entities, and the arrays of their components by name and field.

    Objects, `Ref`s and enum members are in columns of links.
    """

    ids: Any
    components: dict[str, dict[str, Any]]

    def take(self, rows: Mask | Indices) -> "Block":
        components = {
            name: {key: column[rows] for key, column in columns.items()}
            for name, columns in self.components.items()
        }
        return Block(self.ids[rows], components)

    def columns(self) -> Iterator[Array]:
        return (column for columns in self.components.values() for column in columns.values())

    def roots(self) -> list[int]:
        return [index for each in filter(is_links, self.columns()) for index in each.tolist()]


class Document(Struct, frozen=True, kw_only=True):
    """Each resource, event, command and catalogued item is the index of one of `nodes`."""

    game: str
    versions: Versions
    about: dict[str, Any]
    main: str = ""
    """The importable name of the module that was running as `__main__`."""
    set_up: list[str]
    """The mods whose `on_scene` has run in this world."""
    time: TimeState
    input: InputState = InputState()
    next_id: int
    nodes: list[Node] = []
    tables: list[Block]
    extras: list[Block]
    """More components for entities of `tables`."""
    parents: dict[int, int]
    resources: dict[str, int]
    removed: list[str]
    """Resources that the scene was set up with, and no longer had."""
    catalogued: list[int] = []
    sent: int
    events: list[tuple[int, int]]
    cursors: dict[str, dict[str, int]]
    turns: dict[str, int]
    commands: list[int]
    esper: list[int] = []
    """What an esper game keeps outside its components."""
    addresses: Addresses = field(default_factory=Addresses)
