"""Puts the systems of all mods in one list, and checks their ordering constraints."""

from dataclasses import replace
from itertools import filterfalse
from typing import TypeAlias

from ecs.app import Scene
from ecs.app.system import Options
from ecs.mods.data.registry import Registry
from ecs.mods.problems import closest
from ecs.schedule.entry import Entry, Target
from ecs.schedule.order import in_order

SystemList: TypeAlias = list[tuple[Entry, Options]]

_NEAR_MISS = 0.75


def list_systems(registry: Registry) -> SystemList:
    """In the order to add them to a scene."""
    listed: SystemList = []
    for mod in registry.mods.values():
        if not mod.registered.systems:
            continue
        at = registry.origin(mod.id, "mod.py")
        stages = {entry.stage for entry, _ in listed if entry.stage}
        longer = list(listed)
        try:
            for entry, options in mod.registered.systems:
                longer.insert(_place(entry, longer), (entry, options))
                stage = entry.stage
                if (
                    stage
                    and stage not in stages
                    and (suggestion := closest(stage, stages, _NEAR_MISS))
                ):
                    cause = f"starts a new stage {stage!r}; did you mean {suggestion!r}?"
                    registry.report(at, entry.name, cause, "warning")
            in_order(entry for entry, _ in longer)
        except ValueError as error:
            registry.report(at, "", error)
        else:
            listed = longer
    return listed


def leave_out(scene: Scene, *targets: Target) -> None:
    """Remove systems or stages from a new scene, though mods may be ordered against them."""
    entries = scene.core.schedule.entries
    before = list(entries.values())
    for target in targets:
        scene.remove_system(target)

    def is_gone(target: Target) -> bool:
        named = [entry for entry in before if entry.answers_to(target)]
        return bool(named) and not any(entry.name in entries for entry in named)

    for name, entry in entries.items():
        entries[name] = replace(
            entry,
            after=tuple(filterfalse(is_gone, entry.after)),
            before=tuple(filterfalse(is_gone, entry.before)),
        )


def _place(entry: Entry, listed: SystemList) -> int:
    """Just after the last of its stage in its phase, or else at the end."""
    place = len(listed)
    for index, (other, _) in enumerate(listed):
        if other.processor is entry.processor:
            raise ValueError(f"{other} is added twice")
        if entry.stage and (other.stage, other.phase) == (entry.stage, entry.phase):
            place = index + 1
    return place
