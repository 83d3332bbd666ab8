"""The names that mods declare, and how a name written in one mod is resolved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any, Literal

from ecs.draw import Image
from ecs.mods.data.field_shapes import Shapes
from ecs.mods.data.tree import Origin
from ecs.mods.disk.files import nfc
from ecs.mods.disk.package import Package
from ecs.mods.mod import HEADER_KEYS, Kind, Registrations, snake_case
from ecs.mods.problems import ModError, Problem, SpellChecker, quoted
from ecs.snapshots.migrations import ENGINE
from ecs.sound import Sound
from ecs.stock import Collider, Lifetime, Position, Sprite, Velocity
from ecs.time import TimeEffect, TimeScale, TimeZone
from ecs.world.prefab import Prefab

_STOCK = (Position, Velocity, Sprite, Collider, Lifetime, TimeScale, TimeZone, TimeEffect)

_FILE_HINTS: dict[type, str] = {
    Image: "; only .png files are read",
    Sound: "; only .wav, .ogg, .flac and .mp3 files are read",
}


@dataclass(frozen=True, slots=True, eq=False)
class LoadedMod:
    """A mod whose `setup` has run. `builds_on` is all it depends on, however indirectly."""

    package: Package
    registered: Registrations
    builds_on: frozenset[str]

    @property
    def id(self) -> str:
        return self.package.info.id


@dataclass(slots=True)
class Classes:
    """Components or actions. A label is the short name for the first of that name, else `mod:x`."""

    noun: str
    owners: dict[str, dict[str, type]] = field(default_factory=dict)
    labels: dict[type, str] = field(default_factory=dict)

    def add(self, mod: str, classes: dict[str, type]) -> None:
        for name, kind in classes.items():
            self.labels.setdefault(kind, f"{mod}:{name}" if name in self.owners else name)
            self.owners.setdefault(name, {})[mod] = kind

    def spellings(self) -> dict[str, type]:
        short = {name: next(iter(by_mod.values())) for name, by_mod in self.owners.items()}
        return short | {
            f"{mod}:{name}": kind
            for name, by_mod in self.owners.items()
            for mod, kind in by_mod.items()
        }


class Registry:
    """A mod sees only its own and earlier mods' names, so a later mod cannot redirect them."""

    def __init__(self, mods: Sequence[LoadedMod]) -> None:
        self.mods = {mod.id: mod for mod in mods}
        self.ranks = {ENGINE: -1} | {mod.id: rank for rank, mod in enumerate(mods)}
        self.problems: dict[Problem, None] = {}
        self.spell_checker = SpellChecker()
        self.components, self.actions = Classes("component"), Classes("action")
        self.kinds: dict[str, Kind] = {}
        self.authors: defaultdict[type, dict[str, str]] = defaultdict(dict)
        self.abstract: set[str] = set()
        self.removed: dict[str, Origin] = {}  # by the patch that removed each
        self.components.add(ENGINE, {snake_case(kind): kind for kind in _STOCK})
        for mod in mods:
            self.components.add(mod.id, mod.registered.components)
            self.actions.add(mod.id, mod.registered.actions)
            for kind in mod.registered.kinds.values():
                self._add_kind(kind)
        named = [kind.cls for kind in self.kinds.values() if kind.role == "definitions"]
        self.catalogued: list[Any] = list(dict.fromkeys([Image, Sound, Prefab, *named]))
        self.shapes = Shapes(self.catalogued)
        self._incomplete = {mod.id for mod in mods if mod.package.has_unparsed_toml}

    def report(
        self, at: Origin, key: str, cause: object, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self.add(Problem(severity, at.mod, at.file, key, str(cause)))

    def add(self, problem: Problem) -> None:
        self.problems[problem] = None

    def origin(self, mod: str, file: str, name: str = "", how: str = "defined") -> Origin:
        return Origin(mod, self.ranks[mod], file, name, how)

    def may_be_unparsed(self, mod: str) -> bool:
        """Whether a name that `mod` cannot find might be in a file that could not be parsed."""
        return mod in self._incomplete or bool(self._incomplete & self.mods[mod].builds_on)

    def find_class(self, classes: Classes, written: str, writer: str) -> type:
        """Look in the `writer` mod first, then in its dependencies, then in all earlier mods."""
        prefix, _, name = nfc(written).rpartition(":")
        owners = classes.owners.get(name, {})
        if prefix:
            owners = {prefix: owners[prefix]} if prefix in owners else {}
        if not owners:
            header = HEADER_KEYS if classes is self.components else ()
            known = classes.spellings() if prefix else [*classes.owners, *header]
            suggestion = self.spell_checker.closest(written, known)
            suggestion = "" if suggestion == written else suggestion
            raise ModError(f"no {classes.noun} is named {quoted(written)}", suggestion=suggestion)
        if writer in owners:
            return owners[writer]
        self.require_earlier(written, next(iter(owners)), writer)
        earlier = [mod for mod in owners if self.ranks[mod] < self.ranks[writer]]
        near = [mod for mod in earlier if mod == ENGINE or mod in self.mods[writer].builds_on]
        mods = near or earlier
        if len({owners[mod] for mod in mods}) > 1:
            choices = " or ".join(f'"{mod}:{name}"' for mod in mods)
            raise ModError(f"more than one {classes.noun} is named {name!r}; write {choices}")
        return owners[mods[0]]

    def find_kind(self, name: str, writer: str, also: Iterable[str] = ()) -> Kind:
        if name not in self.kinds:
            suggestion = self.spell_checker.closest(name, [*self.kinds, *also])
            raise ModError(f"no kind of definition is named {quoted(name)}", suggestion=suggestion)
        self.require_earlier(name, self.kinds[name].mod, writer)
        return self.kinds[name]

    def require_name(self, cls: type, name: str, writer: str) -> None:
        authors = self.authors[cls]
        if name not in authors:
            noun = cls.__name__.lower() if cls in (Image, Sound, Prefab) else cls.__name__
            spellings = (*(f"{kind}.{name}" for kind in self.kinds), PureWindowsPath(name).stem)
            suggestion = next((each for each in spellings if each in authors), "")
            suggestion = suggestion or self.spell_checker.closest(name, authors)
            hint = "" if suggestion else _FILE_HINTS.get(cls, "")
            raise ModError(f"no {noun} is named {quoted(name)}{hint}", suggestion=suggestion)
        self.require_earlier(name, authors[name], writer)

    def require_earlier(self, name: str, owner: str, writer: str) -> None:
        if self.ranks[owner] > self.ranks[writer]:
            goes_first = owner in self.mods[writer].package.info.before
            fix = "take it out of `before`" if goes_first else "add it to `requires`"
            raise ModError(f"{name!r} comes from mod {owner!r}, which loads later; {fix}")

    def _add_kind(self, kind: Kind) -> None:
        at = self.origin(kind.mod, "mod.py")
        for other in self.kinds.values():
            if other.name == kind.name:
                self.report(at, kind.name, f"mod {other.mod!r} already has a kind of this name")
                return
            if other.cls is kind.cls and "settings" in (kind.role, other.role):
                self.report(at, kind.name, f"{kind.cls.__name__} is already [{other.name}]")
                return
        self.kinds[kind.name] = kind
