"""Decides which mods load: reads them, sets them up, and leaves out the broken ones."""

import os
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ecs.mods.choices import Choices
from ecs.mods.compatibility import conflict_errors, requirement_errors, version_errors
from ecs.mods.data.registry import LoadedMod
from ecs.mods.disk.files import file_stamp
from ecs.mods.disk.manifest import ModInfo
from ecs.mods.disk.package import Package, read_package
from ecs.mods.hot_reload.code_reload import CodeReloader
from ecs.mods.importer import Importer
from ecs.mods.load_order import dependencies, load_order
from ecs.mods.merging import MergedMods
from ecs.mods.mod import Registrations
from ecs.mods.problems import ModError, Problem
from ecs.snapshots.migrations import Renames


class ModLoader:
    """Loads the mods at `paths`. What is unchanged since `earlier` is not decoded again.

    Every `setup` runs, unless there is a `reloader`, which runs only those that an edit touches.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        base: Path | None,
        choices: Choices,
        earlier: "ModLoader | None" = None,
        reloader: CodeReloader | None = None,
    ) -> None:
        unique = {os.path.realpath(path): path for path in (*paths, base) if path is not None}
        self.paths = [unique[real].absolute() for real in sorted(unique)]
        self.base, self.choices = base and base.absolute(), choices
        self.stamps = list(map(file_stamp, self.paths))  # taken first, so no edit is missed
        before = earlier.packages if earlier else {}
        self.packages: dict[Path, Package] = {
            path: read_package(
                path, before.get(path), () if path == self.base else choices.off_at(path)
            )
            for path in self.paths
        }
        self.registrations: dict[str, Registrations] = earlier.registrations if earlier else {}
        self.mods: dict[str, LoadedMod] = {}
        self.problems: list[Problem] = []
        self.smoke_test: Callable[[Any], object] | None = None  # the test that these mods passed

        base_package = self.packages[self.base] if self.base else None
        self.base_id = base_package.info.id if base_package else None
        on = [package for package in self.packages.values() if not package.is_off]
        usable = [package for package in on if package.usable]
        ordered, self.problems = load_order(usable, base_package, choices.order)
        self.ordered = ordered  # with those that go on to be skipped
        for package in on:
            if package not in ordered:
                self.problems += package.problems
        importer = reloader or Importer(ordered)
        self.root = importer.root
        self.importer = None if reloader else importer  # a reloader unloads by its own `undo`
        self._add_mods(ordered, importer)
        self.merge()
        self.registrations = {mod_id: mod.registered for mod_id, mod in self.mods.items()}

    @property
    def added(self) -> list[LoadedMod]:
        """The mods other than the base game."""
        return [mod for mod in self.mods.values() if mod.id != self.base_id]

    def skipping(self, problem: Problem) -> Self:
        """A copy without the mod that has this problem, or those that require it."""
        other = self._copy()
        other.skip_with_dependants(problem.mod, [problem])
        other.merge()
        other.registrations = {
            name: each for name, each in self.registrations.items() if name in other.mods
        }
        return other

    def with_first(self, count: int) -> Self:
        """A copy with the base game and only the first `count` other mods."""
        other = self._copy()
        for mod in self.added[count:]:
            del other.mods[mod.id]
        other.merge()
        return other

    def _copy(self) -> Self:
        """The copy has no importer, so skipping a mod there does not unload the original's code."""
        other = copy(self)
        other.mods, other.problems, other.importer = {**self.mods}, [*self.problems], None
        return other

    def _add_mods(self, ordered: list[Package], importer: Importer) -> None:
        infos = {package.info.id: package.info for package in ordered}
        conflicts = conflict_errors(list(infos.values()), self.base_id)
        to_come = set(infos)
        for package in ordered:
            info = package.info
            to_come.remove(info.id)
            problems = [
                *conflicts.get(info.id, ()),
                *version_errors(info, infos, self.base_id),
                *self._missing_requirements(info, {*self.mods, *to_come}),
            ]
            self._add_mod(package, problems, importer)
        self._skip_dependants()

    def _add_mod(self, package: Package, problems: list[Problem], importer: Importer) -> None:
        info = package.info
        if not problems:
            direct = [self.mods[n] for n in dependencies(info, self.base_id) if n in self.mods]
            builds_on = {each for mod in direct for each in (mod.id, *mod.builds_on)}
            try:
                registered = self._set_up(package, builds_on, importer)
            except ModError as error:
                problems = [error.of(info.id)]
            else:
                self.mods[info.id] = LoadedMod(package, registered, frozenset(builds_on))
                return
        self._skip(info.id, [*package.problems, *problems])

    @property
    def migrations(self) -> dict[str, list[Renames]]:
        return self.merged.migrations

    def _set_up(self, package: Package, builds_on: set[str], importer: Importer) -> Registrations:
        if not isinstance(importer, CodeReloader):
            return importer.set_up(package).core
        old = self.registrations.get(package.info.id)
        # A mod may have imported names from one that it builds on.
        if old is None or importer.before.keys() & builds_on or importer.is_edited(package):
            return importer.run_again(package, old)
        return old

    def _missing_requirements(self, info: ModInfo, loaded: Collection[str]) -> list[Problem]:
        installed = {each.info.id: each.is_off for each in self.packages.values()}
        return list(requirement_errors(info, self.base_id, loaded=loaded, installed=installed))

    def merge(self) -> None:
        while (merged := MergedMods(list(self.mods.values()))).errors:
            self.skip_with_dependants(*_first_broken(merged), merged.errors)
        self.merged = merged
        self.problems += merged.registry.problems

    def skip_with_dependants(
        self, mod_id: str, problems: list[Problem], others: Sequence[Problem] = ()
    ) -> None:
        """A dependant's own errors, among `others`, are reported with it."""
        self._skip(mod_id, problems)
        self._skip_dependants(others)

    def _skip_dependants(self, others: Sequence[Problem] = ()) -> None:
        count = None
        while count != (count := len(self.mods)):  # a mod may load before one that it requires
            for mod in list(self.mods.values()):
                if missing := self._missing_requirements(mod.package.info, self.mods):
                    self._skip(mod.id, [*missing, *(e for e in others if e.mod == mod.id)])

    def _skip(self, mod_id: str, problems: list[Problem]) -> None:
        self.problems += problems
        self.mods.pop(mod_id, None)
        if self.importer:
            self.importer.forget(mod_id)


def _first_broken(merged: MergedMods) -> tuple[str, list[Problem]]:
    """The first mod whose addition causes errors, even if they show up in an earlier mod."""
    mods, ranks = list(merged.registry.mods.values()), merged.registry.ranks
    suspect = min(ranks[error.mod] for error in merged.errors)
    for rank in range(suspect, len(mods)):
        part = merged if rank == len(mods) - 1 else MergedMods(mods[: rank + 1])
        if part.errors:
            break
    broken = mods[rank].id
    if rank == suspect and any(ranks[error.mod] < rank for error in part.errors):
        return _first_broken(part)
    # Only the full merge knows that a name exists but loads later, which is the better message.
    better = {(e.file, e.key): e for e in merged.errors if e.mod == broken and "later" in e.cause}
    return broken, [
        better.get((error.file, error.key), error)
        if error.mod == broken
        else replace(error, mod=broken, file="", cause=_breaks(error))
        for error in part.errors
    ]


def _breaks(error: Problem) -> str:
    return f"{error.cause} (in {error.file} of mod {error.mod!r}, once this mod is added)"
