"""What an esper game's save notes of its objects, for a load to know them by."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ecs._util.assets import ASSET_NAMES
from ecs._util.stored_names import stored_name
from ecs.app import Scene
from ecs.snapshots.graph import MAPPINGS, Node
from ecs.snapshots.holdings import BORROWED, Holdings
from ecs.snapshots.packing import Packer

RECORDS = "record", "subclass"
_TABLES = *RECORDS, *MAPPINGS, "list", "set"
_REFILLED = *_TABLES, "deque", "bytearray", "array", "pygame", "random", "generator"


class Addresses(Struct, frozen=True):
    """Each number is the index of a node."""

    named: dict[str, int] = {}
    alone: list[int] = []
    """Each was the only object of its class."""
    variables: dict[int, list[str]] = {}
    constants: dict[int, list[str]] = {}
    processors: list[str] = []
    """The classes of all that there were, even those that had nothing to save."""

    def check(self, nodes: Sequence[Node]) -> None:
        allowed = (
            ([*self.named.values(), *self.alone], RECORDS),
            (self.variables, _REFILLED),
            (self.constants, _TABLES),
        )
        for indices, tags in allowed:
            if not all(0 <= index < len(nodes) and nodes[index].tag in tags for index in indices):
                raise ValueError("the addresses of its objects make no sense")

    def of(self, used: Collection[int]) -> "Addresses":
        """Without the names of what a migration has dropped."""
        named = {name: index for name, index in self.named.items() if index in used}
        constants = {at: paths for at, paths in self.constants.items() if paths and at in used}
        return replace(self, named=named, constants=constants)


def addresses_of(scene: Scene, holdings: Holdings, packer: Packer) -> Addresses:
    processors = scene.world.core.context.processors
    addresses = Addresses(processors=[stored_name(type(each)) for each in processors])
    counts = Counter(map(type, packer.values))
    for index, (node, value) in enumerate(zip(packer.nodes, packer.values, strict=True)):
        key = id(value)
        if node.tag not in _REFILLED or packer.index_of(value) != index:  # as of an item's copy
            continue
        if node.tag in RECORDS and key in ASSET_NAMES:
            addresses.named[ASSET_NAMES[key]] = index
        elif node.tag in RECORDS and counts[type(value)] == 1 and holdings.is_alone(value):
            addresses.alone.append(index)
        if key in holdings.paths:
            addresses.variables[index] = paths_of(value, holdings)
    for path, value in holdings.constants.items():
        at = packer.index_of(value)
        if at is not None and packer.nodes[at].tag in _TABLES and holdings.is_table(value):
            addresses.constants.setdefault(at, []).append(path)
    return addresses


def paths_of(value: object, holdings: Holdings) -> list[str]:
    """A component's are such as `ball of 7`, since its entity says more than any function does."""
    paths, entity = holdings.paths.get(id(value), []), holdings.entities.get(id(value))
    if entity is None:
        return paths
    return sorted({f"{name.removeprefix(BORROWED)} of {entity}" for name in _last_names(paths)})


def count_owners(paths: list[str]) -> int:
    """`game.coins` and `self.coins` are one, and a parameter is none."""
    return sum(not name.startswith(BORROWED) for name in _last_names(paths))


def _last_names(paths: list[str]) -> set[str]:
    return {path.rpartition(".")[2] for path in paths}
