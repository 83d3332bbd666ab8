"""Which mods the player has switched off, and the order that they want, as stored in a file."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from ecs.ui import SettingsFile


class _Outline(msgspec.Struct):
    off: list[str] = []
    order: list[str] = []


@dataclass(frozen=True, slots=True)
class Choices:
    """Mods are named by id. Those at the `forced` paths load even if they are `off`."""

    off: frozenset[str] = frozenset()
    order: tuple[str, ...] = ()
    forced: frozenset[Path] = frozenset()
    file: SettingsFile | None = None
    notices: list[str] = field(default_factory=list)  # what went wrong with the file

    @classmethod
    def read(cls, path: Path | None, forced: Collection[Path]) -> Self:
        notices: list[str] = []
        file = SettingsFile(path, _Outline, notices.append, noun="list of mods") if path else None
        if file:
            file.repair()
        stored = msgspec.convert(file.document if file else {}, _Outline)
        real = frozenset(each.resolve() for each in forced)
        return cls(frozenset(stored.off), tuple(stored.order), real, file, notices)

    def off_at(self, path: Path) -> frozenset[str]:
        return frozenset() if path.resolve() in self.forced else self.off

    def switched(self, mod_id: str, path: Path, *, on: bool) -> Self:
        off = self.off - {mod_id} if on else self.off | {mod_id}
        return replace(self, off=off, forced=self.forced - {path.resolve()})

    def store_switch(self, mod_id: str) -> None:
        """Only this mod is written, so what another open game has chosen survives."""

        def edit(document: dict[str, Any]) -> None:
            document["off"] = sorted({*document["off"]} - {mod_id} | self.off & {mod_id})

        if self.file:
            self.file.change(edit)

    def ordered(self, ids: list[str]) -> Self:
        """Store an order. A mod that is not installed now stays after the one that it followed."""
        order = list(ids)
        for place, mod_id in enumerate(self.order):
            if mod_id not in order:
                order.insert(order.index(self.order[place - 1]) + 1 if place else 0, mod_id)
        if self.file:
            self.file.change(lambda document: document.update(order=order))
        return replace(self, order=tuple(order))
