"""Turns a document into a snapshot for one scene, and sets aside the data of mods that are off."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Mask
from ecs._util.presentation import is_presentation
from ecs.app import Scene
from ecs.saves.document import ALIASED, WHOLE, Block, Document
from ecs.saves.items import Source
from ecs.saves.limits import check_hashing, check_memory
from ecs.saves.linking import Linker
from ecs.saves.names import MissingError, Names
from ecs.saves.orphaned import OrphanedData, with_extras
from ecs.snapshots.counterparts import Counterparts
from ecs.snapshots.entities import Rows
from ecs.snapshots.game_code import is_esper_game
from ecs.snapshots.graph import Graph, is_links, post_order
from ecs.snapshots.pending_events import PendingEvents
from ecs.snapshots.records import declared_fields
from ecs.snapshots.state import State, flush, replace_state
from ecs.snapshots.unpacking import Unpacker, default_of, refuse_unknown_fields
from ecs.world.catalog import Catalogs
from ecs.world.component import ComponentType, fields_of
from ecs.world.fields import Field
from ecs.world.hierarchy import Hierarchy
from ecs.world.table import dtypes_of

# The most slots that a world's directory is let grow to, to tell the ids of a save apart.
_MOST_SLOTS = 2**23
_DEFAULT_BYTES = 100  # of a field that an object takes from its class


class SaveLoader:
    """Making one changes nothing in the scene, and raises if the save does not fit it."""

    def __init__(self, scene: Scene, names: Names, document: Document) -> None:
        flush(scene, "restored")
        self._scene = scene
        self._names = names
        self._document = document
        self._started_with = scene.core.setup.started_with(scene.world)
        self._linker = linker = Linker(scene, names, document)
        self._orphaned = OrphanedData(document.versions, document.set_up)
        self._catalogs = Catalogs()  # its own, so that a failure leaves the scene's alone

        blocks = with_extras(document.tables, document.extras)
        resources = self._resources()
        roots = [
            *(index for block in blocks for index in self._known(block).roots()),
            *resources.values(),
            *(index for _, index in document.events),
            *document.commands,
            *document.catalogued,
            *document.esper,
        ]
        reached = linker.link(roots)
        for index in resources.values():
            if not linker.is_usable(index):
                raise MissingError((linker.lacking | linker.dropped)[index])
        self._check_growth(blocks)
        check_hashing(linker.nodes, names)
        blocks, parents = self._entities(blocks)
        graph = Graph(linker.nodes, names, linker.items)
        self._counterparts = None
        if is_esper_game(scene):
            esper = filter(linker.is_usable, document.esper)
            addresses = document.addresses.of(set(filter(linker.is_usable, reached)))
            self._counterparts = Counterparts(scene, graph, esper, addresses)
            graph = replace(graph, given=linker.items | self._counterparts.kept)
        unpacker = Unpacker(scene, graph)
        unpacker.unpack(filter(linker.is_usable, roots))
        self._made = unpacker.made
        self._state = self._state_of(list(map(self._rows, blocks)), parents, resources)
        self._items = self._made_items()
        if self._counterparts:
            # That was a trial, and `apply` unpacks again into the game's objects.
            items = {index: item for index, (_, item) in self._items.items()}
            self._state = replace(self._state, graph=replace(graph, given={**graph.given, **items}))

    @property
    def missing(self) -> list[str]:
        return sorted(self._linker.missing)

    def apply(self) -> None:
        world, orphaned = self._scene.world, self._orphaned
        listed = set(self._document.catalogued)
        for index, (kind, item) in self._items.items():
            catalog = world.core.storage.catalogs[kind]
            if index not in self._linker.items:
                catalog.allow_namesake(item)
            if index in listed:
                catalog.put(item)
            if dict(self._linker.nodes[index].parts).get("source") == Source.REPLACED:
                catalog.replaced.add(item.name)
        if self._counterparts:
            self._counterparts.warn_of_constants()
        made = self._made | replace_state(self._scene, self._state, self._counterparts)
        if roots := orphaned.roots():
            nodes = orphaned.nodes = self._document.nodes
            reached = post_order(roots, lambda index: nodes[index].links())
            orphaned.in_play = {index: made[index] for index in reached if index in made}
        world.add_resource(orphaned)

    def _state_of(
        self, tables: list[Rows], parents: dict[int, int], resources: dict[type, int]
    ) -> State:
        document, scene, is_usable = self._document, self._scene, self._linker.is_usable
        for kind, index in resources.items():
            _check_type(kind, self._made[index])
        # A resource of which the save knows nothing has been added to the game since.
        given = {*self._started_with, *scene.core.setup.settings}
        untouched = given - resources.keys() - set(map(self._names.find, document.removed))
        events = [(serial, index) for serial, index in document.events if is_usable(index)]
        cursors = {
            kind: places
            for name, places in document.cursors.items()
            if isinstance(kind := self._names.find(name), type)
        }
        return State(
            tables=tables,
            parents=parents,
            next_id=document.next_id,
            resources=resources,
            untouched=list(untouched),
            pending=PendingEvents(document.sent, events, cursors, document.turns),
            commands=list(filter(is_usable, document.commands)),
            time=replace(document.time, limits=scene.time.core.limits | document.time.limits),
            input=document.input,
            catalogs=self._catalogs,
            graph=Graph([], {}, self._made),
            esper=list(filter(is_usable, document.esper)),
        )

    def _resources(self) -> dict[type, int]:
        resources = {}
        for name, index in self._document.resources.items():
            if kind := self._linker.kind(name):
                resources[kind] = index
            else:
                self._orphaned.resources[name] = index
        return resources

    def _made_items(self) -> dict[int, tuple[type, Any]]:
        """By node, each with its catalog's type, and in the order that the catalogs had."""
        items = {}
        for index in *self._document.catalogued, *self._made:
            if (node := self._linker.nodes[index]).tag == "item" and index in self._made:
                items[index] = self._names[node.head], self._made[index]
                _check_type(*items[index])
        return items

    # Entities

    def _known(self, block: Block) -> Block:
        components = block.components.items()
        return Block(
            block.ids, {name: each for name, each in components if self._linker.kind(name)}
        )

    def _entities(self, blocks: list[Block]) -> tuple[list[Block], dict[int, int]]:
        """Those that come into play, and their parents."""
        document, linker, hierarchy = self._document, self._linker, Hierarchy()
        hierarchy.replace(document.parents)
        everyone = _checked_ids(blocks, document.next_id, hierarchy)
        # A parent can have been despawned while its child was set aside, and takes the child along.
        orphans = hierarchy.children.keys() - everyone
        gone = hierarchy.subtrees([*orphans, *self._referring(blocks, linker.dropped)])
        aside = hierarchy.subtrees(self._referring(blocks, linker.lacking)) - gone
        self._orphaned.parents = {c: p for c, p in document.parents.items() if c in aside}
        living, present = everyone - gone - aside, list[Block]()
        for block in blocks:
            for group, chosen in (self._orphaned.tables, aside), (present, living):
                if (rows := _among(block.ids, chosen)).any():
                    group.append(block if rows.all() else block.take(rows))
        return present, {c: p for c, p in document.parents.items() if c in living}

    def _referring(self, blocks: list[Block], nodes: Collection[int]) -> list[int]:
        """The entities that cannot do without one of these. They can do without a picture."""
        entities = []
        for block in blocks if nodes else ():
            for name, columns in block.components.items():
                kind = self._names.find(name)
                if kind and not (is_presentation(kind) and isinstance(kind, ComponentType)):
                    entities += block.ids[_rows_with(columns, nodes, len(block.ids))].tolist()
        return entities

    def _check_growth(self, blocks: list[Block]) -> None:
        """A field that the save lacks takes its default, and so room that the file does not."""
        nbytes = 0
        for block in blocks:
            for kind in filter(None, map(self._names.find, block.components)):
                nbytes += len(block.ids) * sum(dtype.itemsize for dtype in dtypes_of(kind))
        for node in self._linker.nodes:
            if node.tag == "record" and (kind := self._names.get(node.head)):
                nbytes += _DEFAULT_BYTES * max(
                    len(declared_fields(kind) or ()) - len(node.parts), 0
                )
            elif node.tag == "subclass":  # which copies its contents
                nbytes += sum(self._linker.nodes[link].nbytes for link in node.links())
        check_memory(2 * nbytes)  # here, and again in the world

    def _rows(self, block: Block) -> Rows:
        count = len(block.ids)
        arrays: dict[type, list[Array]] = {}
        for name, columns in block.components.items():
            kind, alone = self._names.find(name), Block(block.ids, {name: columns})
            if kind is None:
                self._orphaned.extras.append(alone)
            elif isinstance(kind, ComponentType):
                if (pictureless := _rows_with(columns, self._linker.lacking, count)).any():
                    self._orphaned.extras.append(alone.take(pictureless))
                arrays[kind] = self._arrays(kind, columns, count)
            elif WHOLE in columns and is_links(columns[WHOLE]):
                for index in columns[WHOLE].tolist():
                    _check_type(kind, self._made[index])
                arrays[kind] = [columns[WHOLE]]
            elif ALIASED in columns and is_links(columns[ALIASED]):
                arrays[kind] = [columns[ALIASED]]
            else:
                raise ValueError(f"{kind.__name__} was a Component")
        return Rows(block.ids, arrays)

    def _arrays(self, kind: type, columns: dict[str, Array], count: int) -> list[Array]:
        fields = fields_of(kind)
        refuse_unknown_fields(kind, columns.keys() - {field.name for field in fields})
        return [
            self._array(field, columns[field.name])
            if field.name in columns
            else self._encoded(field, default_of(kind, field.name), count)
            for field in fields
        ]

    def _array(self, field: Field, column: Array) -> Array:
        if is_links(column):
            nodes, rows = np.unique(column, return_inverse=True)
            return self._encoded(field, list(map(self._made.get, nodes.tolist())), len(nodes))[rows]
        if field.is_ref:
            raise ValueError(f"{field.label} was not a Ref")
        return self._encoded(field, column, len(column))

    def _encoded(self, field: Field, values: Any, count: int) -> Array:
        return np.full(count, field.encode_many(values, count, self._catalogs), field.dtype)


def _among(array: Array, chosen: Collection[int]) -> Mask:
    if not chosen:
        return np.zeros(len(array), np.bool_)
    return np.fromiter(map(chosen.__contains__, array.tolist()), np.bool_, len(array))


def _rows_with(columns: dict[str, Array], nodes: Collection[int], count: int) -> Mask:
    rows = np.zeros(count, np.bool_)
    for column in filter(is_links, columns.values()):
        rows |= _among(column, nodes)
    return rows


def _check_type(kind: type, value: object) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"a {type(value).__name__} is saved as a {kind.__name__}")


def _checked_ids(blocks: list[Block], next_id: int, hierarchy: Hierarchy) -> set[int]:
    ids = np.concatenate([np.zeros(0, np.int64), *(block.ids for block in blocks)])
    sound = (
        ids.dtype == np.int64
        and ((ids > 0) & (ids < next_id)).all()
        and len(np.unique(ids % _MOST_SLOTS)) == len(ids)
        and not hierarchy.has_cycle()
    )
    if not sound:
        raise ValueError("its entities' ids make no sense")
    return set(ids.tolist())
