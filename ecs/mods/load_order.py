"""The order that mods load in: by dependency, then as the player chose, then by id."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ecs.mods.disk.files import MANIFEST
from ecs.mods.disk.manifest import ModInfo, python_name
from ecs.mods.disk.package import Package
from ecs.mods.problems import Problem, cycle_text


def load_order(
    packages: list[Package], base: Package | None, chosen: Sequence[str] = ()
) -> tuple[list[Package], list[Problem]]:
    """The packages in load order, and an error for each duplicate id and each cycle."""
    problems: list[Problem] = []
    placed = {package.info.id: package for package in _without_duplicates(packages, base, problems)}
    base_id = base.info.id if base else None
    while True:
        try:
            infos = [each.info for each in placed.values()]
            ids = list(_sorted(predecessors(infos, base_id), chosen))
        except CycleError as error:
            cycle = error.args[1]
            text = cycle_text(cycle[:-1])
            cause = f"these mods must each load before the next, in a cycle: {text}"
            for mod_id in _blamed_for_cycle([placed[each].info for each in cycle], base_id):
                problems.append(Problem("error", mod_id, MANIFEST, "", cause))
                del placed[mod_id]
        else:
            return [placed[mod_id] for mod_id in ids], problems


def requirements(info: ModInfo, base_id: str | None) -> list[str]:
    implied = [] if base_id is None or base_id in (info.id, *info.requires) else [base_id]
    return [*implied, *info.requires]


def dependencies(info: ModInfo, base_id: str | None) -> list[str]:
    """The mods that it builds on, which load first unless it asks to go `before` them."""
    named = *requirements(info, base_id), *info.optional
    return [each for each in named if each == base_id or each not in info.before]


def _without_duplicates(
    packages: list[Package], base: Package | None, problems: list[Problem]
) -> Iterator[Package]:
    """Of two mods with one id neither loads, unless one of them is the base game."""
    by_name = defaultdict(list)
    for package in sorted(packages, key=lambda package: (package.info.id, package.info.path)):
        by_name[python_name(package.info.id)].append(package)
    for group in by_name.values():
        if len(group) > 1:
            paths = " and ".join(str(package.info.path) for package in group)
            cause = f"the same id is used by {paths}; remove or rename one"
            problems.append(Problem("error", group[0].info.id, MANIFEST, "id", cause))
        yield from (package for package in group if len(group) == 1 or package is base)


def predecessors(infos: list[ModInfo], base_id: str | None) -> dict[str, list[str]]:
    """By id, the mods that a manifest says must load earlier."""
    earlier: dict[str, list[str]] = {info.id: [] for info in infos}
    for info in infos:
        named = (*dependencies(info, base_id), *info.after)
        earlier[info.id] += [other for other in named if other in earlier]
        for other in info.before:
            earlier.get(other, []).append(info.id)
    return earlier


def _sorted(earlier: dict[str, list[str]], chosen: Sequence[str]) -> Iterator[str]:
    ranks = {mod_id: rank for rank, mod_id in enumerate(chosen)}
    sorter = TopologicalSorter(earlier)
    sorter.prepare()
    ready: list[tuple[int, str]] = []
    while sorter.is_active():
        for mod_id in sorter.get_ready():
            heapq.heappush(ready, (ranks.get(mod_id, len(chosen)), mod_id))
        yield (first := heapq.heappop(ready)[1])
        sorter.done(first)


def _blamed_for_cycle(cycle: list[ModInfo], base_id: str | None) -> list[str]:
    """The mods to skip: those linked by `before`, `after` or `optional`, or else all of them."""
    soft_linked: set[str | None] = set()
    for first, second in pairwise(cycle):
        if first.id not in requirements(second, base_id) or first.id in second.before:
            soft_linked.add(first.id if second.id in first.before else second.id)
    members = sorted({info.id for info in cycle})
    others = [mod_id for mod_id in members if mod_id != base_id]
    return [mod_id for mod_id in others if mod_id in soft_linked] or others or members
