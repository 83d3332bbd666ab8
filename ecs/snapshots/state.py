"""Capturing a scene's simulation state, and restoring it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_as
from ecs.app import Scene
from ecs.schedule.commands import Commands
from ecs.schedule.events import Events
from ecs.schedule.randomness import RandomStreams
from ecs.snapshots.counterparts import Counterparts
from ecs.snapshots.entities import (
    Rows,
    copy_rows,
    is_cosmetic,
    reindexed,
    replace_entities,
    unpacked,
)
from ecs.snapshots.esper_state import (
    ProcessorState,
    components_in_view,
    keep_in_view,
    pack_esper_state,
    put_back,
    unhook_components,
)
from ecs.snapshots.game_code import is_esper_game
from ecs.snapshots.graph import Graph
from ecs.snapshots.originals import Originals, lasting_attributes
from ecs.snapshots.packing import Packer
from ecs.snapshots.pending_events import PendingEvents, copy_events, replace_events
from ecs.snapshots.records import set_field
from ecs.snapshots.unpacking import Unpacker
from ecs.time.timed_input import InputState
from ecs.time.timestep import TimeState
from ecs.time.totals import Totals
from ecs.world import presentation
from ecs.world.catalog import Catalogs

# The scene holds on to these resources, so they are restored in place.
_SCENES_OWN = (Events, Commands, Totals)


@stored_as("ecs.snapshots.state.Restored")
@presentation
@dataclass(frozen=True, slots=True)
class Restored:
    """An event: the scene's state has just been replaced, so what was shown of it is stale."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class State:
    """What a snapshot holds. Its objects are nodes of `graph`."""

    tables: list[Rows]
    parents: dict[int, int]
    next_id: int
    resources: dict[type, int]
    untouched: list[type]  # resources that are as the scene was given them
    pending: PendingEvents
    commands: list[int]
    time: TimeState
    input: InputState
    catalogs: Catalogs  # the world's own, in which a name never changes its place
    graph: Graph
    esper: Sequence[int] = ()  # the node of each `EsperState`
    originals: Originals | None = None
    packed_bytes: int = 0
    object_bytes: int = 0  # the part of those that resources and simulated entities take

    @property
    def steps(self) -> int:
        return self.time.steps

    @property
    def nbytes(self) -> int:
        return self.packed_bytes + sum(
            rows.ids.nbytes + sum(a.nbytes for arrays in rows.columns.values() for a in arrays)
            for rows in self.tables
        )

    def roots(self) -> list[int]:
        components = (index for rows in self.tables for index in rows.roots())
        events = (index for _, index in self.pending.events)
        return [*components, *self.resources.values(), *events, *self.commands, *self.esper]


def capture(scene: Scene, packer: Packer | None = None) -> State:
    flush(scene, "taken")
    world, packer, settings = scene.world, packer or Packer(scene), scene.core.setup.settings
    resources, untouched = {}, []
    for kind, resource in _simulation_resources(scene).items():
        if kind in settings and resource == settings[kind]:
            untouched.append(kind)
        else:
            held = replace(resource, cosmetic={}) if kind is RandomStreams else resource
            resources[kind] = packer.pack("resource", held)
    archetypes = [table for table in world.core.storage.archetypes.values() if table.count]
    tables = list(copy_rows((t for t in archetypes if not is_cosmetic(t.signature)), packer))
    object_bytes = packer.nbytes
    tables += copy_rows((t for t in archetypes if is_cosmetic(t.signature)), packer)
    return State(
        tables=tables,
        parents=world.core.hierarchy.parents.copy(),
        next_id=world.core.storage.entity_index.next_id,
        resources=resources,
        untouched=untouched,
        pending=copy_events(scene.core.events, packer),
        commands=[packer.pack("command", command) for command in scene.core.commands.waiting],
        time=scene.core.time_system.capture(),
        input=scene.core.timed_input.capture(),
        catalogs=world.core.storage.catalogs,
        esper=pack_esper_state(scene, packer),
        originals=packer.originals,
        graph=packer.finish(),
        packed_bytes=packer.nbytes,
        object_bytes=object_bytes,
    )


def restore(scene: Scene, state: State) -> None:
    replace_state(scene, state)
    announce_restore(scene)


def announce_restore(scene: Scene) -> None:
    scene.send(Restored())
    for plugin in scene.plugins:
        plugin.on_restore(scene)


def replace_state(
    scene: Scene, state: State, counterparts: Counterparts | None = None
) -> dict[int, Any]:
    """Returns the object of each node. A load brings the `counterparts` that it has tried out.

    Everything is unpacked before anything is replaced, so a failure changes nothing.
    """
    flush(scene, "restored")
    is_own = state.catalogs is scene.world.core.storage.catalogs
    originals = dict(state.originals.living()) if is_own and state.originals else {}
    tables = _in_catalogs_of(scene, state)
    if not (is_own or counterparts) and is_esper_game(scene):
        Unpacker(scene, state.graph).unpack(state.roots())  # to fail before anything is refilled
        counterparts = Counterparts(scene, state.graph, state.esper)
    originals = counterparts.objects if counterparts else originals
    lasting = lasting_attributes([*originals.values(), *scene.world.core.context.processors])
    unpacker = Unpacker(scene, state.graph, originals)
    if originals:  # which unpacking changes
        unhook_components(scene)
    unpacker.unpack(state.roots())
    if not originals:
        unhook_components(scene)
    made = unpacker.made
    tables = [unpacked(rows, made) for rows in tables]
    resources = {kind: made[index] for kind, index in state.resources.items()}
    events = [made[index] for _, index in state.pending.events]
    commands = [made[index] for index in state.commands]

    in_view = [] if is_own else components_in_view(scene)
    replace_entities(scene.world, tables, state.parents, state.next_id)
    keep_in_view(scene, in_view)
    _replace_resources(scene, resources, state.untouched)
    replace_events(scene.core.events, state.pending, events, scene.core.schedule.entries)
    scene.core.commands.waiting.clear()
    scene.core.commands.waiting.extend(commands)
    known = [ProcessorState(each, {}) for each in counterparts.processors] if counterparts else []
    put_back(scene, [*known, *(made[index] for index in state.esper)], is_own=is_own)
    for owner, name, held in lasting + (counterparts.added if counterparts else []):
        set_field(owner, name, held)
    scene.core.time_system.restore(state.time)
    scene.core.timed_input.restore(state.input)
    return made


def _simulation_resources(scene: Scene) -> dict[type, Any]:
    return {
        kind: resource
        for kind, resource in scene.world.core.resources.items()
        if not (is_presentation(resource) or kind in _SCENES_OWN)
    }


def flush(scene: Scene, verb: str) -> None:
    if scene.core.time_system.in_step:
        raise RuntimeError(
            f"a snapshot cannot be {verb} in the middle of a step; use a command, which is "
            "applied as the step ends"
        )
    scene.time.core.effect_index.refresh()
    scene.world.core.queries.flush()


def _in_catalogs_of(scene: Scene, state: State) -> list[Rows]:
    source, target = state.catalogs, scene.world.core.storage.catalogs
    if source is target:
        return state.tables
    for kind, catalog in source.items():
        for item in catalog:
            if item.name not in target[kind] or item.name in catalog.replaced:
                target[kind].add(item)
    return [reindexed(rows, source, target) for rows in state.tables]


def _replace_resources(scene: Scene, resources: dict[type, Any], untouched: list[type]) -> None:
    held, settings = scene.world.core.resources, scene.core.setup.settings
    if RandomStreams in held and RandomStreams in resources:
        resources[RandomStreams].cosmetic = held[RandomStreams].cosmetic
    for kind in _simulation_resources(scene).keys() - {*untouched}:
        del held[kind]
    for kind in settings.keys() & untouched:
        if held.get(kind) != settings[kind]:
            held[kind] = scene.world.core.copy_of(settings[kind])
    held.update(resources)
