"""The installed mods as a player sees them, and what switching or moving one does."""

from bisect import insort

from ecs.mods.content import Content
from ecs.mods.disk.manifest import ModInfo
from ecs.mods.hot_reload.reloading import read_again
from ecs.mods.load_order import predecessors


class ModList:
    """A change is stored and shows in `mods` and `off` at once. `content` follows on `load`."""

    def __init__(self, content: Content) -> None:
        self._choices = content.core.choices
        self.mods: list[ModInfo] = []
        self.off: set[ModInfo] = set()
        self._show(content)

    def switch(self, mod: ModInfo, on: bool) -> None:
        self._choices = self._choices.switched(mod.id, mod.path, on=on)
        self._choices.store_switch(mod.id)
        self.off = self.off - {mod} if on else self.off | {mod}
        self._store_order()  # or the mods that depend on it could jump to other rows

    def neighbour(self, mod: ModInfo, way: int) -> ModInfo | None:
        place = self.mods.index(mod) + way
        return self.mods[place] if 0 <= place < len(self.mods) else None

    def can_move(self, mod: ModInfo, way: int) -> bool:
        """Whether it has a neighbour that way, which no manifest keeps it behind or ahead of."""
        if (other := self.neighbour(mod, way)) is None:
            return False
        first, second = (mod, other)[::way]
        return first.id not in predecessors([first, second], None)[second.id]

    def move(self, mod: ModInfo, way: int) -> None:
        place = self.mods.index(mod)
        self.mods.insert(place + way, self.mods.pop(place))
        self._store_order()

    @property
    def is_stale(self) -> bool:
        return self._choices is not self.content.core.choices

    def load(self) -> None:
        if self.is_stale:
            self._show(read_again(self.content, self._choices))

    def _store_order(self) -> None:
        self._choices = self._choices.ordered(list(dict.fromkeys(each.id for each in self.mods)))

    def _show(self, content: Content) -> None:
        self.content, loader = content, content.core
        self.off = set(content.off)
        self.mods = [p.info for p in loader.ordered if p.info.path != loader.base]
        ranks = {mod_id: rank for rank, mod_id in enumerate(loader.choices.order)}
        # Those that are off or unreadable have no place in the load, so go where they were put.
        for package in loader.packages.values():
            if package not in loader.ordered and package.info.path != loader.base:
                insort(self.mods, package.info, key=lambda m: (ranks.get(m.id, len(ranks)), m.id))
