"""Capturing a scene's simulation state, and restoring it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ecs.commands import Commands
from ecs.copying import own_copy
from ecs.events import Events
from ecs.randomness import RandomStreams
from ecs.snapshots.entities import Rows, copy_rows, reindexed, replace_entities, unpacked
from ecs.snapshots.packing import Packed, Packer
from ecs.snapshots.pending import Pending, copy_events, replace_events
from ecs.snapshots.unpacking import Unpacker
from ecs.time.clock import Totals
from ecs.time.time_system import TimeState
from ecs.world import presentation
from ecs.world.catalog import Catalogs
from ecs.world.digest import is_presentation

if TYPE_CHECKING:
    from ecs.scene import Scene

# The scene holds on to these resources, so they are restored in place.
_SCENES_OWN = (Events, Commands, Totals)


@presentation
@dataclass(frozen=True, slots=True)
class Restored:
    """An event: the scene's state has just been replaced, so what was shown of it is stale."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class State:
    """What a snapshot holds."""

    tables: list[Rows]
    parents: dict[int, int]
    next_id: int
    resources: dict[type, Packed]
    untouched: list[type]  # resources that are as the scene was given them
    pending: Pending
    commands: list[Packed]
    time: TimeState
    catalogs: Catalogs  # the world's own, in which a name never changes its place
    types: Mapping[str, Any]
    packed_bytes: int = 0

    @property
    def steps(self) -> int:
        return self.time.steps

    @property
    def nbytes(self) -> int:
        return self.packed_bytes + sum(
            rows.ids.nbytes + sum(a.nbytes for arrays in rows.columns.values() for a in arrays)
            for rows in self.tables
        )


def capture(scene: Scene) -> State:
    _settle(scene, "taken")
    world, packer, settings = scene.world, Packer(scene), scene._installed.settings
    resources, untouched = {}, []
    for kind, resource in _simulation_resources(scene).items():
        if kind in settings and resource == settings[kind]:
            untouched.append(kind)
        else:
            held = replace(resource, cosmetic={}) if kind is RandomStreams else resource
            resources[kind] = packer.whole("resource", held)
    return State(
        tables=list(copy_rows(world, packer)),
        parents=world._structure.family.parents.copy(),
        next_id=world._storage.directory.next_id,
        resources=resources,
        untouched=untouched,
        pending=copy_events(scene._events, packer),
        commands=[packer.whole("command", command) for command in scene._commands.waiting],
        time=scene._time_system.capture(),
        catalogs=world._storage.catalogs,
        types=packer.types,
        packed_bytes=packer.nbytes,
    )


def restore(scene: Scene, state: State) -> None:
    """Everything is unpacked before anything is replaced, so a failure changes nothing."""
    _settle(scene, "restored")
    unpacker, tables = Unpacker(scene, state.types), _in_catalogs_of(scene, state)
    tables = [unpacked(rows, unpacker) for rows in tables]
    resources = {kind: unpacker.unpack(packed) for kind, packed in state.resources.items()}
    events = [unpacker.unpack(packed) for _, packed in state.pending.events]
    commands = list(map(unpacker.unpack, state.commands))

    replace_entities(scene.world, tables, state.parents, state.next_id)
    _replace_resources(scene, resources, state.untouched)
    replace_events(scene._events, state.pending, events, scene._schedule.entries)
    scene._commands.waiting.clear()
    scene._commands.waiting.extend(commands)
    scene._time_system.restore(state.time)
    scene.send(Restored())


def _simulation_resources(scene: Scene) -> dict[type, Any]:
    return {
        kind: resource
        for kind, resource in scene.world._resources.items()
        if not (is_presentation(resource) or kind in _SCENES_OWN)
    }


def _settle(scene: Scene, verb: str) -> None:
    if scene._time_system.in_step:
        raise RuntimeError(
            f"a snapshot cannot be {verb} in the middle of a step; use a command, which is "
            "applied as the step ends"
        )
    scene.time._ledger.refresh()
    scene.world._queries.settle()


def _in_catalogs_of(scene: Scene, state: State) -> list[Rows]:
    source, target = state.catalogs, scene.world._storage.catalogs
    if source is target:
        return state.tables
    for kind, catalog in source.items():
        for item in catalog:
            if item.name not in target[kind]:
                target[kind].add(item)
    return [reindexed(rows, source, target) for rows in state.tables]


def _replace_resources(scene: Scene, resources: dict[type, Any], untouched: list[type]) -> None:
    held, settings = scene.world._resources, scene._installed.settings
    if RandomStreams in held and RandomStreams in resources:
        resources[RandomStreams].cosmetic = held[RandomStreams].cosmetic
    for kind in _simulation_resources(scene).keys() - {*untouched}:
        del held[kind]
    for kind in settings.keys() & untouched:
        if held.get(kind) != settings[kind]:
            held[kind] = own_copy(settings[kind])
    held.update(resources)
