"""Turns a scene's state into a document."""

import functools
from typing import Any

import numpy as np

from ecs._util.arrays import Array
from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_name
from ecs.app import Scene
from ecs.saves.document import ALIASED, WHOLE, Block, Document
from ecs.saves.items import pack_items
from ecs.saves.methods import check_method
from ecs.saves.names import Names, main_module
from ecs.saves.orphaned import OrphanedData
from ecs.snapshots.addresses import Addresses, addresses_of
from ecs.snapshots.entities import Rows
from ecs.snapshots.game_code import is_esper_game
from ecs.snapshots.graph import LINKS
from ecs.snapshots.holdings import Holdings
from ecs.snapshots.packing import Packer
from ecs.snapshots.snapshot import take_snapshot
from ecs.world.catalog import Catalogs
from ecs.world.component import ComponentType, fields_of
from ecs.world.fields import Field


def document_of(
    scene: Scene, names: Names, game: str, versions: dict[str, int], about: dict[str, Any]
) -> Document:
    holdings = functools.cache(lambda: Holdings(scene))  # not before a rewind has arrived
    packer = Packer(scene, names.has, lambda record: holdings().is_game_object(record))
    state = take_snapshot(scene, packer).core
    tables = [_block(rows, packer, state.catalogs) for rows in state.tables]
    resources = {packer.name(kind): index for kind, index in state.resources.items()}
    catalogued = pack_items(scene, names, packer)
    packer.finish()
    for node in packer.nodes:
        if node.tag == "method":
            check_method(node, packer.nodes, names)
    orphaned, pending = (
        (scene.world.try_resource(OrphanedData) or OrphanedData()).after(packer),
        state.pending,
    )
    gone = (scene.core.setup.starting or set()) - scene.world.core.resources.keys()
    return Document(
        game=game,
        versions=orphaned.versions | versions,
        about=about,
        main=main_module(),
        set_up=sorted({*orphaned.set_up, *scene.core.setup.setups}),
        time=state.time,
        input=state.input,
        next_id=state.next_id,
        nodes=packer.nodes + orphaned.nodes,
        tables=tables + orphaned.tables,
        extras=orphaned.extras,
        parents=dict(sorted((state.parents | orphaned.parents).items())),  # oldest child first
        resources=orphaned.resources | resources,
        removed=sorted(stored_name(kind) for kind in gone if not is_presentation(kind)),
        catalogued=catalogued,
        sent=pending.sent,
        events=pending.events,
        cursors={stored_name(kind): cursors for kind, cursors in pending.cursors.items()},
        turns=pending.turns,
        commands=state.commands,
        esper=list(state.esper),
        addresses=addresses_of(scene, holdings(), packer) if is_esper_game(scene) else Addresses(),
    )


def _block(rows: Rows, packer: Packer, catalogs: Catalogs) -> Block:
    components = {}
    for kind in sorted(rows.columns, key=stored_name):
        arrays = rows.columns[kind]
        if isinstance(kind, ComponentType):
            pairs = zip(fields_of(kind), arrays, strict=True)
            columns = {f.name: _column(f, array, packer, catalogs) for f, array in pairs}
        else:
            are_own = all(isinstance(packer.values[index], kind) for index in arrays[0].tolist())
            columns = {WHOLE if are_own else ALIASED: arrays[0]}
        components[packer.name(kind)] = columns
    return Block(rows.ids, components)


def _column(field: Field, array: Array, packer: Packer, catalogs: Catalogs) -> Array:
    """A number that stands for an item or a member may stand for another in a later version."""
    if not (field.is_ref or field.is_enum):
        return array
    cells, rows = np.unique(array, return_inverse=True)
    values = [field.decode(cell, catalogs) for cell in cells.tolist()]
    nodes = [
        packer.pack_item(field.kind, value)
        if field.is_ref and value is not None
        else packer.pack("value", value)
        for value in values
    ]
    links: Array = np.array(nodes, LINKS)[rows]
    return links
