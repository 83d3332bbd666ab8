"""Turns a scene's snapshot into a document."""

from typing import Any

from ecs.arrays import Array
from ecs.saves.document import WHOLE, Block, Column, Document
from ecs.saves.kept import Kept
from ecs.saves.names import Names
from ecs.scene import Scene
from ecs.snapshots import CaptureError
from ecs.snapshots.entities import Rows
from ecs.snapshots.packing import Packer
from ecs.world.catalog import Catalogs
from ecs.world.component import ComponentType, fields_of
from ecs.world.digest import is_presentation
from ecs.world.fields import Field
from ecs.world.table import type_name


def document_of(
    scene: Scene, names: Names, game: str, versions: dict[str, int], about: dict[str, Any]
) -> Document:
    state, packer = scene.snapshot()._state, Packer(scene)
    kept, pending = scene.world.try_resource(Kept) or Kept(), state.pending
    tables = [_block(rows, packer, state.catalogs) for rows in state.tables]
    resources = {packer.name(kind): packed for kind, packed in state.resources.items()}
    for name, named in (*state.types.items(), *packer.types.items()):
        if names.find(name) is not named:
            raise CaptureError(
                f"{name} would not be found again by its name; list it in the SaveFormat's `types`"
            )
    gone = (scene._installed.starting or set()) - scene.world._resources.keys()
    return Document(
        game=game,
        versions=kept.versions | versions,
        about=about,
        time=state.time,
        next_id=state.next_id,
        tables=tables + kept.tables,
        extras=kept.extras,
        parents=dict(sorted((state.parents | kept.parents).items())),  # oldest child first
        resources=kept.resources | resources,
        removed=sorted(type_name(kind) for kind in gone if not is_presentation(kind)),
        sent=pending.sent,
        events=pending.events,
        cursors={type_name(kind): cursors for kind, cursors in pending.cursors.items()},
        turns=pending.turns,
        commands=state.commands,
    )


def _block(rows: Rows, packer: Packer, catalogs: Catalogs) -> Block:
    components = {}
    for kind in sorted(rows.columns, key=type_name):
        arrays = rows.columns[kind]
        if isinstance(kind, ComponentType):
            pairs = zip(fields_of(kind), arrays, strict=True)
            columns = {f.name: _column(f, array, packer, catalogs) for f, array in pairs}
        else:
            columns = {WHOLE: arrays[0].tolist()}
        components[packer.name(kind)] = columns
    return Block(rows.ids, components)


def _column(field: Field, array: Array, packer: Packer, catalogs: Catalogs) -> Column:
    """A number that stands for an item or a member may stand for another in a later version."""
    if not (field.is_ref or field.is_enum):
        return array
    cells = array.tolist()
    packed = {cell: packer.whole("value", field.decode(cell, catalogs)) for cell in set(cells)}
    return [packed[cell] for cell in cells]
