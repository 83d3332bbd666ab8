"""Decides which mods load: reads them, sets them up, and leaves out the broken ones."""

import os
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ecs.mods.assembly import Assembly
from ecs.mods.files import MANIFEST, stamp
from ecs.mods.importer import ENTRY, Importer
from ecs.mods.mod import Offer
from ecs.mods.order import load_order, requirements
from ecs.mods.package import Package, read_package
from ecs.mods.problems import ModError, Problem, closest
from ecs.mods.registry import Member
from ecs.snapshots.migrations import Renames


class Loading:
    """One reading of `paths`. With `earlier`, its Python is used again and none is run."""

    def __init__(
        self, paths: Sequence[Path], base: Path | None, earlier: "Loading | None" = None
    ) -> None:
        unique = {os.path.realpath(path): path for path in (*paths, base) if path is not None}
        self.paths = [unique[real].absolute() for real in sorted(unique)]
        self.base = base and base.absolute()
        self.stamps = list(map(stamp, self.paths))  # taken first, so no edit is missed
        before = earlier.packages if earlier else {}
        self.packages: dict[Path, Package] = {
            path: read_package(path, before.get(path)) for path in self.paths
        }
        self.offers: dict[str, Offer] = earlier.offers if earlier else {}
        self.members: dict[str, Member] = {}
        self.problems: list[Problem] = []
        self.smoke_test: Callable[[Any], object] | None = None  # what its content has passed

        base_package = self.packages[self.base] if self.base else None
        self._base_id = base_package.info.id if base_package else None
        usable = [package for package in self.packages.values() if package.usable]
        ordered, self.problems = load_order(usable, base_package)
        for package in self.packages.values():
            if package not in ordered:
                self.problems += package.problems
        self.importer: Importer | None = None
        if earlier:
            self.root: str = earlier.root
        else:
            self.importer = Importer(ordered)
            self.root = self.importer.root
        for package in ordered:
            self._admit(package)
        self.assemble()
        if not earlier:
            self.offers = {mod_id: member.offer for mod_id, member in self.members.items()}

    @property
    def added(self) -> list[Member]:
        """The members other than the base game."""
        return [member for member in self.members.values() if member.id != self._base_id]

    def skipping(self, problem: Problem) -> Self:
        """A copy without the mod that has this problem, or those that require it."""
        other = self._copy()
        other.skip_with_dependants(problem.mod, [problem])
        other.assemble()
        other.offers = {name: each for name, each in self.offers.items() if name in other.members}
        return other

    def with_first(self, count: int) -> Self:
        """A copy with only so many of the mods that were `added`."""
        other = self._copy()
        for member in self.added[count:]:
            del other.members[member.id]
        other.assemble()
        return other

    def _copy(self) -> Self:
        """It has no importer, so that skipping a mod leaves the original its Python."""
        other = copy(self)
        other.members, other.problems, other.importer = {**self.members}, [*self.problems], None
        return other

    def _admit(self, package: Package) -> None:
        info = package.info
        problems = self._unmet(package)
        if not problems:
            try:
                offer = self._offer(package)
            except ModError as mistake:
                problems = [mistake.of(info.id)]
            else:
                named = (*requirements(info, self._base_id), *info.optional)
                direct = [self.members[each] for each in named if each in self.members]
                builds_on = {each for member in direct for each in (member.id, *member.builds_on)}
                self.members[info.id] = Member(package, offer, frozenset(builds_on))
                return
        self._skip(info.id, [*package.problems, *problems])

    @property
    def migrations(self) -> dict[str, list[Renames]]:
        return {each.id: each.offer.migrations for each in self.members.values()}

    def _offer(self, package: Package) -> Offer:
        if self.importer:
            return self.importer.set_up(package).core
        if package.info.id not in self.offers and ENTRY in package.files:
            raise ModError("did not load at the start, and Python is not reloaded; start again")
        return self.offers.get(package.info.id, Offer())

    def _unmet(self, package: Package) -> list[Problem]:
        problems = []
        for needed in requirements(package.info, self._base_id):
            if needed not in self.members:
                present = [each.info.id for each in self.packages.values()]
                if needed in present:
                    mistake = ModError(f"needs mod {needed!r}, which was skipped")
                else:
                    meant = closest(needed, set(present) - {package.info.id})
                    mistake = ModError(f"needs mod {needed!r}, which is missing", meant=meant)
                problems.append(
                    Problem("error", package.info.id, MANIFEST, "requires", str(mistake))
                )
        return problems

    def assemble(self) -> None:
        while (whole := Assembly(list(self.members.values()))).errors:
            self.skip_with_dependants(*_first_broken(whole), whole.errors)
        self.assembly = whole
        self.problems += whole.registry.problems

    def skip_with_dependants(
        self, mod_id: str, problems: list[Problem], others: Sequence[Problem] = ()
    ) -> None:
        """A dependant's own errors, among `others`, are reported with it."""
        self._skip(mod_id, problems)
        for member in list(self.members.values()):
            if unmet := self._unmet(member.package):
                self._skip(member.id, [*unmet, *(e for e in others if e.mod == member.id)])

    def _skip(self, mod_id: str, problems: list[Problem]) -> None:
        self.problems += problems
        self.members.pop(mod_id, None)
        if self.importer:
            self.importer.forget(mod_id)


def _first_broken(whole: Assembly) -> tuple[str, list[Problem]]:
    """The mod whose arrival brings errors. They may show in an earlier mod that is sound alone."""
    members, ranks = list(whole.registry.members.values()), whole.registry.ranks
    suspect = min(ranks[error.mod] for error in whole.errors)
    for rank in range(suspect, len(members)):
        part = whole if rank == len(members) - 1 else Assembly(members[: rank + 1])
        if part.errors:
            break
    culprit = members[rank].id
    if rank == suspect and any(ranks[error.mod] < rank for error in part.errors):
        return _first_broken(part)
    # Only the whole knows that a name exists but loads later, which is the better message.
    better = {(e.file, e.key): e for e in whole.errors if e.mod == culprit and "later" in e.cause}
    return culprit, [
        better.get((error.file, error.key), error)
        if error.mod == culprit
        else replace(error, mod=culprit, file="", cause=_breaks(error))
        for error in part.errors
    ]


def _breaks(error: Problem) -> str:
    return f"{error.cause} (in {error.file} of mod {error.mod!r}, once this mod is added)"
