"""What an esper game keeps outside its components, and which must go back with them."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from enum import Enum
from itertools import repeat
from types import MethodType
from typing import Any, NamedTuple, TypeAlias

from ecs._util.assets import pygame_base
from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_as
from ecs.app import Scene
from ecs.snapshots.methods import is_bound
from ecs.snapshots.originals import LASTING_TYPES
from ecs.snapshots.packing import Packer
from ecs.snapshots.records import attributes_of, clear_attributes, is_record
from ecs.world.esper_handlers import living


@stored_as("ecs.snapshots.ProcessorState")
class ProcessorState(NamedTuple):
    """One of esper's own processors. One that only draws has no `attributes` here."""

    processor: Any
    attributes: dict[str, Any] | None


@stored_as("ecs.snapshots.HandlerState")
class HandlerState(NamedTuple):
    """An esper handler that is a method of something in the state."""

    event: str
    method: MethodType


@stored_as("ecs.snapshots.GroupState")
class GroupState(NamedTuple):
    """A pygame group that the state leads to."""

    group: Any
    sprites: tuple[Any, ...]


@stored_as("ecs.snapshots.DeferredDeletes")
class DeferredDeletes(NamedTuple):
    entities: tuple[int, ...]


EsperState: TypeAlias = ProcessorState | HandlerState | GroupState | DeferredDeletes


def pack_esper_state(scene: Scene, packer: Packer) -> list[int]:
    """The node of each `EsperState`. Pack everything else first."""
    context = scene.world.core.context
    states: list[EsperState] = [*_processor_states(scene, packer)]
    for group in packer.groups:  # which grows meanwhile
        states.append(GroupState(group, sprites := tuple(group.sprites())))
        for sprite in sprites:
            packer.pack("sprite", sprite)
    for event, handler, _ in living(context.handlers):
        if isinstance(handler, MethodType) and packer.has_copy_of(handler.__self__):
            states.append(HandlerState(event, handler))
    if context.pending_deletes:
        states.append(DeferredDeletes(tuple(context.pending_deletes)))
    return [packer.pack("state", state) for state in states]


def _processor_states(scene: Scene, packer: Packer) -> list[ProcessorState]:
    """A save leaves out the window and the like, which the game gives a processor as it starts."""
    states = [
        ProcessorState(each, attributes_of(each) if has_state(scene, type(each)) else None)
        for each in scene.world.core.context.processors
    ]
    for are_methods in False, True:  # last, when it is known which owners are part of the state
        for processor, attributes in states:
            for name, held in list(attributes.items()) if attributes else ():
                if is_bound(held) is not are_methods:
                    continue
                is_set_up = packer.is_for_save and (name == "priority" or packer.lacks_name(held))
                if is_set_up or type(held) in LASTING_TYPES:
                    del attributes[name]  # type: ignore[union-attr]
                else:
                    packer.pack_attribute(f"{type(processor).__name__}.{name}", held)
    return [state for state in states if state.attributes or not packer.is_for_save]


def has_state(scene: Scene, kind: type) -> bool:
    is_cosmetic = issubclass(kind, scene.core.every_frame) or is_presentation(kind)
    return not is_cosmetic and is_record(kind)


def unhook_components(scene: Scene) -> None:
    """Those that are about to be replaced must stop hearing events, and being drawn by groups."""
    handlers, has_sprites = scene.world.core.context.handlers, "pygame.sprite" in sys.modules
    if not (handlers or has_sprites):
        return
    components = {id(each): each for _, _, each in object_components(scene)}
    for name, handler, _ in living(handlers):
        if isinstance(handler, MethodType) and id(handler.__self__) in components:
            handlers.unset(name, handler)
    for component in components.values() if has_sprites else ():
        for held in component, *getattr(component, "__dict__", {}).values():
            if pygame_base(type(held), "Sprite"):
                for group in held.groups():  # not `kill`, to which a game may add an explosion
                    group.remove(held)


def components_in_view(scene: Scene) -> list[tuple[Any, str, int, type]]:
    """Each attribute of a drawing processor that is a component, with its entity and type."""
    held = [
        (processor, name, value)
        for processor in scene.world.core.context.processors
        if not has_state(scene, type(processor))
        for name, value in attributes_of(processor).items()
    ]
    homes = (
        {id(each): (entity, kind) for entity, kind, each in object_components(scene)}
        if held
        else {}
    )
    return [(each, name, *homes[id(value)]) for each, name, value in held if id(value) in homes]


def keep_in_view(scene: Scene, attributes: list[tuple[Any, str, int, type]]) -> None:
    """A load makes new components, and a camera must not go on following the old one."""
    world = scene.world
    for processor, name, entity, kind in attributes:
        if world.exists(entity) and world.has(entity, kind):
            object.__setattr__(processor, name, world.get(entity, kind))


def put_back(scene: Scene, states: list[EsperState], *, is_own: bool) -> None:
    """A snapshot that `is_own` was taken of this very scene, and so lacks nothing that it had."""
    context = scene.world.core.context
    context.pending_deletes.clear()
    if is_own:
        context.set_processors([s.processor for s in states if isinstance(s, ProcessorState)])
    for state in states:
        match state:
            case ProcessorState(processor, dict(attributes)):
                if is_own:
                    clear_attributes(processor)
                else:
                    _reset_to_class_values(processor)
                for name, held in attributes.items():
                    object.__setattr__(processor, name, held)
            case HandlerState(event, method):
                context.handlers.set(event, method)
            case GroupState(group, sprites):
                _refill(group, sprites)
            case DeferredDeletes(entities):
                for entity in entities:
                    context.pending_deletes.add(entity)


def _reset_to_class_values(processor: Any) -> None:
    """With `wave = 1` in its class, a processor that was saved in wave 1 has no such attribute."""
    own = getattr(processor, "__dict__", {})
    for name in own.keys() - {"priority"}:
        if isinstance(getattr(type(processor), name, ...), int | float | str | tuple | Enum | None):
            del own[name]


def _refill(group: Any, sprites: tuple[Any, ...]) -> None:
    """Each of `sprites` has been given its own list of groups already."""
    staying = set(map(id, sprites))
    for sprite in group.sprites():
        group.remove_internal(sprite)
        if id(sprite) not in staying and group in sprite.groups():
            sprite.remove_internal(group)
    for sprite in sprites:
        group.add_internal(sprite)


def object_components(scene: Scene) -> Iterator[tuple[int, type, Any]]:
    for table in scene.world.core.storage.archetypes.values():
        for kind in table.object_kinds:
            ids, objects = table.ids[: table.count], table.columns[kind][0][: table.count]
            yield from zip(ids.tolist(), repeat(kind), objects)
