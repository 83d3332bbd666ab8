"""Puts the systems of all mods in one list, replaces some, and checks their order."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count, filterfalse

from ecs.app import Scene, Tick
from ecs.mods.data.registry import LoadedMod, Registry
from ecs.mods.problems import ModError, closest, quoted
from ecs.schedule.entry import Entry, Target
from ecs.schedule.order import in_order, priority_of

_NEAR_MISS = 0.75


def list_systems(registry: Registry) -> list[Entry]:
    """In the order to add them to a scene."""
    listed: list[Entry] = []
    for mod in registry.mods.values():
        if not (mod.registered.systems or mod.registered.replacements):
            continue
        longer = list(listed)
        try:
            _replace_systems(registry, mod, longer)
            _add_systems(registry, mod, longer)
            in_order(longer)
        except ValueError as error:
            registry.report(registry.origin(mod.id, "mod.py"), "", error)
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

    scene.core.schedule.set_entries(
        replace(
            entry,
            after=tuple(filterfalse(is_gone, entry.after)),
            before=tuple(filterfalse(is_gone, entry.before)),
        )
        for entry in entries.values()
    )


def run_only_if(scene: Scene, name: str, condition: Callable[[Tick], bool]) -> None:
    """Add a condition to a new scene's system, which a mod may have replaced or disabled."""
    entries = dict(scene.core.schedule.entries)
    entries[name] = with_condition(entries[name], condition)
    scene.core.schedule.set_entries(entries.values())
    scene.core.setup.conditions.append((name, condition))


def with_condition(entry: Entry, condition: Callable[[Tick], bool]) -> Entry:
    own = entry.run_if or (lambda _: True)
    return replace(entry, run_if=lambda tick: condition(tick) and own(tick))


def _add_systems(registry: Registry, mod: LoadedMod, listed: list[Entry]) -> None:
    stages = {entry.stage for entry in listed if entry.stage}
    names = {entry.name for entry in listed}
    for entry in mod.registered.systems:
        # Numbered in load order, so that no later mod can take a system's name from it.
        spellings = (entry.name if n == 1 else f"{entry.name}#{n}" for n in count(1))
        names.add(name := next(filterfalse(names.__contains__, spellings)))
        listed.insert(_place(entry, listed), replace(entry, name=name))
        stage = entry.stage
        if stage and stage not in stages and (suggestion := closest(stage, stages, _NEAR_MISS)):
            cause = f"starts a new stage {stage!r}; did you mean {suggestion!r}?"
            registry.report(registry.origin(mod.id, "mod.py"), entry.name, cause, "warning")


def _replace_systems(registry: Registry, mod: LoadedMod, listed: list[Entry]) -> None:
    at = registry.origin(mod.id, "mod.py")
    places = {entry.name: index for index, entry in enumerate(listed)}
    for name, new in mod.registered.replacements.items():
        if name not in places:
            registry.report(at, name, _no_such_system(name, listed))
            continue
        old = listed[places[name]]
        other = old.disabled_by or old.replaced_by
        if other and other not in mod.builds_on and (new or not old.disabled_by):
            cause = (
                f"mods {other!r} and {mod.id!r} both change this system; "
                f"{mod.id!r} loads later and wins"
            )
            registry.report(at, name, cause, "warning")
        if new is None:
            # It keeps its place, so whatever is ordered against it stays where it was.
            listed[places[name]] = replace(old, run_if=lambda _: False, disabled_by=mod.id)
        else:
            _refuse_repeat(new, listed)
            listed[places[name]] = _in_place_of(old, new, mod.id)


def _no_such_system(name: str, listed: list[Entry]) -> ModError:
    if members := [entry.name for entry in listed if entry.stage == name]:
        return ModError(f"is a stage; name its systems, such as {members[0]!r}")
    suggestion = closest(name, [entry.name for entry in listed])
    return ModError(f"no earlier mod has a system named {quoted(name)}", suggestion=suggestion)


def _in_place_of(old: Entry, new: Entry, mod_id: str) -> Entry:
    if new.phase is not old.phase:
        raise ValueError(f"{old} runs in Phase.{old.phase.name}, so {new.name!r} must too")
    return replace(
        new,
        name=old.name,
        after=(*old.after, *new.after),
        before=(*old.before, *new.before),
        priority=priority_of(old),
        stage=old.stage,
        mod=old.mod,
        replaced=old,
        replaced_by=mod_id,
    )


def _refuse_repeat(entry: Entry, listed: list[Entry]) -> None:
    for other in listed:
        if other.processor is entry.processor:
            raise ValueError(f"{other} is added twice")


def _place(entry: Entry, listed: list[Entry]) -> int:
    """Just after the last of its stage in its phase, or else at the end."""
    _refuse_repeat(entry, listed)
    place = len(listed)
    for index, other in enumerate(listed):
        if entry.stage and (other.stage, other.phase) == (entry.stage, entry.phase):
            place = index + 1
    return place
