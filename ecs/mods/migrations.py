"""Gives a mod's migrations their full stored names, and warns of keys that can match nothing.

A key is an old name, so it is checked by where it leads. The newest migration is read first,
against the names that the mod has now, and each then adds its keys to those for the one before.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import EnumType
from types import FunctionType
from typing import Any

from ecs._util.stored_names import DECLARED, stored_name
from ecs._util.text import did_you_mean
from ecs.mods.data.registry import LoadedMod, Registry
from ecs.mods.disk.files import ENTRY
from ecs.mods.disk.manifest import python_name
from ecs.schedule.entry import Entry
from ecs.snapshots.migrations import Renames
from ecs.snapshots.records import declared_fields


def spelt_in_full(registry: Registry, mod: LoadedMod, systems: list[Entry]) -> list[Renames]:
    if not mod.registered.migrations:
        return []
    modules = (file.removesuffix(".py") for file in mod.package.files if file.endswith(".py"))
    known = _KnownNames(
        f"mods.{python_name(mod.id)}.",
        {stored_name(each): _members(each) for each in mod.registered.defined},
        {
            *(name for names in registry.authors.values() for name in names),
            *(e.name for e in systems),
            *mod.registered.offer.settings,
        },
        {*registry.kinds, *(each.partition("/")[0] for each in modules)},
    )
    spelt: list[Renames] = []
    for renames in reversed(mod.registered.migrations):
        full: dict[str, str | None] = {}
        # Classes go first, since a field's key has its class's old name.
        for key, new in sorted(renames.items(), key=lambda pair: not known.code_named(pair[1])):
            if cause := known.undo(key, new, full):
                full[key] = new
                at = registry.origin(mod.id, ENTRY)
                registry.report(at, key, f"this migration matches nothing: {cause}", "warning")
        spelt.insert(0, full)
    return spelt


@dataclass(slots=True)
class _KnownNames:
    prefix: str
    code: dict[str, set[str] | None]  # classes and functions, with their fields if declared
    others: set[str]  # definitions, images, sounds and systems
    starts: Collection[str]  # kinds and modules

    def code_named(self, name: str | None) -> str | None:
        return next((each for each in self._spellings(name or "") if each in self.code), None)

    def undo(self, key: str, new: str | None, full: dict[str, str | None]) -> str | None:
        """Put one rename in `full`, and learn its old name. Returns what is wrong with it."""
        owner, _, member = key.rpartition(".")
        if owner not in self.starts and (kind := self.code_named(owner)):
            members = self.code[kind]
            if members is not None and new is not None and new not in members:
                return f"{owner} has no field {new!r}{did_you_mean(new, members)}"
            for each in self.code.keys() & self._spellings(owner):
                full[f"{each}.{member}"] = new
                self.code[each] = None if members is None else members | {member}
        elif key in DECLARED or owner in DECLARED or new in DECLARED.keys() - self.code.keys():
            full[key] = new  # the game's, or another mod's
        elif key.startswith("mods.") and not key.startswith(self.prefix):
            return f"this mod's names start with {self.prefix!r}, which may be left out"
        elif (kind := self.code_named(new)) and not (new in self.others and "." not in key):
            for old in self._spellings(key):
                full[old], self.code[old] = kind, self.code[kind]
        elif new in self.others:
            full |= dict.fromkeys([key], new) | self._as_function(key, new)
            self.others.add(key)
        elif new is None and self._could_be_gone(owner):
            for old in self._spellings(key):
                full[old], self.code[old] = None, None
            full[key] = None
            self.others.add(key)
        else:
            is_field = owner and not self._could_be_gone(owner)
            missing = owner if is_field or new is None else new
            names = [*self.others, *(self._short(each) for each in self.code)]
            return f"nothing is named {missing!r}{did_you_mean(self._short(missing), names)}"
        return None

    def _as_function(self, key: str, new: str) -> dict[str, str]:
        """A system and a function may share a name."""
        function = self.code_named(new)
        return dict.fromkeys(self._spellings(key), function) if function else {}

    def _could_be_gone(self, owner: str) -> bool:
        start, *rest = f"{owner}.".removeprefix(self.prefix).split(".")
        return not start or (start in self.starts and not any(each[:1].isupper() for each in rest))

    def _spellings(self, name: str) -> list[str]:
        """A short name has lost the mod's prefix, and perhaps `mod.` for what is in mod.py."""
        return (
            [name] if name.startswith("mods.") else [self.prefix + name, f"{self.prefix}mod.{name}"]
        )

    def _short(self, name: str) -> str:
        return name.removeprefix(self.prefix).removeprefix("mod.")


def _members(named: Any) -> set[str] | None:
    if isinstance(named, FunctionType):
        return set()
    fields = named.__members__ if isinstance(named, EnumType) else declared_fields(named)
    return None if fields is None else set(fields)
