"""Swaps reloaded systems into a running scene. Each reads on from where its namesake was."""

import sys
from dataclasses import replace

from ecs._util.stored_names import MODS_PACKAGE
from ecs.app import Scene
from ecs.app.system import FunctionSystem
from ecs.mods.systems import leave_out, with_condition
from ecs.schedule.entry import Entry


def swap_systems(scene: Scene, old: list[Entry], new: list[Entry]) -> None:
    """The scene's other systems stay, and what it had left out stays out."""
    schedule = scene.core.schedule
    listed = {id(entry.processor): entry.name for entry in old}
    live = list(schedule.entries.values())
    running = {listed[id(each.processor)]: each for each in live if id(each.processor) in listed}
    others = [_latest(each) for each in live if id(each.processor) not in listed]
    first = next((at for at, each in enumerate(live) if id(each.processor) in listed), 0)
    taken = {each.name for each in others}
    swapped = [_successor(running.get(each.name), each, taken) for each in new]
    for name, condition in scene.core.setup.conditions:
        swapped = [with_condition(e, condition) if e.name == name else e for e in swapped]
    schedule.set_entries([*others[:first], *swapped, *others[first:]])
    for entry in swapped:
        if not isinstance(entry.processor, FunctionSystem):
            scene.world.core.context.take_handlers_of(entry.processor)

    gone = set(listed.values()) - running.keys()
    stages = {each.stage for each in old} - {None, *(each.stage for each in running.values())}
    leave_out(scene, *(e.processor for e in new if e.name in gone or e.stage in stages))


def _successor(old: Entry | None, new: Entry, taken: set[str]) -> Entry:
    """It answers to the old system too, since one of the scene's own may run `after` that."""
    if old is None:
        return replace(new, name=f"{new.name}#{new.mod}") if new.name in taken else new
    earlier = old.replaced if new.processor is old.processor else old
    return replace(new, name=old.name, replaced=earlier or new.replaced)


def _latest(entry: Entry) -> Entry:
    """A system that `on_scene` or a plugin added is found again by its name in its module."""
    old = entry.processor
    if isinstance(old, FunctionSystem) and old.function.__module__.startswith(MODS_PACKAGE):
        new = getattr(sys.modules.get(old.function.__module__), old.__name__, None)
        if isinstance(new, FunctionSystem) and new is not old:
            return replace(entry, processor=new, run=new.run, replaced=entry)
    return entry
