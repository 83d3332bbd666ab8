"""Matches a save's nodes with a scene's classes and items, and tells which of them it lacks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ecs._util.revisions import has_revision, without_revision
from ecs.app import Scene
from ecs.draw import Image
from ecs.mods.disk.manifest import python_name
from ecs.saves.document import Document
from ecs.saves.items import Constants, Source
from ecs.saves.methods import check_method
from ecs.saves.names import MissingError, Names
from ecs.snapshots.graph import NAMES_A_TYPE, Node, post_order
from ecs.snapshots.migrations import ENGINE, GAME


class Linker:
    """Raises `MissingError` for whatever is missing, unless a mod removes it or its mod is off."""

    def __init__(self, scene: Scene, names: Names, document: Document) -> None:
        self.nodes = list(document.nodes)
        self.missing: set[str] = set()
        self.items: dict[int, Any] = {}
        """By node, the items that the game provides. The others are made from their copies."""
        self.lacking: dict[int, str] = {}
        """The nodes that lead to something of a mod that is off, each with its name."""
        self.dropped: dict[int, str] = {}
        """And those that lead to an item that a migration has dropped."""
        self._names = names
        self._catalogs = scene.world.core.storage.catalogs
        self._off = document.versions.keys() - {ENGINE, GAME, *scene.core.setup.migrations}
        self._off_packages = set(map(python_name, self._off))
        self._removed = scene.core.setup.removed
        self._first_nodes: dict[tuple[type, str], int] = {}
        heads = {node.head for node in self.nodes if node.tag == "item"}
        self._set_up = scene.core.setup.items
        self._constants = Constants(scene, names, set(filter(None, map(names.find, heads))))

    def kind(self, name: str) -> Any:
        """None for a class of a mod that is off."""
        kind = self._names.find(name)
        if kind is None:
            package, _, rest = name.partition(".")
            if package != "mods" or rest.partition(".")[0] not in self._off_packages:
                raise MissingError(name)
            self.missing.add(name)
        return kind

    def link(self, roots: Iterable[int]) -> list[int]:
        """Returns the nodes that the roots lead to."""
        holders = defaultdict(list)

        def links(index: int) -> list[int]:
            found = self._links(index, self.nodes[index])
            for link in found:
                holders[link].append(index)
            return found

        reached = post_order(roots, links)
        for marked in self.lacking, self.dropped:
            spreading = list(marked)
            for index in spreading:
                for holder in holders[index]:
                    if holder not in marked:
                        marked[holder] = marked[index]
                        spreading.append(holder)
        return reached

    def is_usable(self, index: int) -> bool:
        return index not in self.lacking and index not in self.dropped

    def _links(self, index: int, node: Node) -> list[int]:
        if node.tag == "dropped":
            self.dropped[index] = node.head
            return []
        if node.tag == "method":
            check_method(node, self.nodes, self._names)
        if node.tag in NAMES_A_TYPE and self.kind(node.head) is None:
            self.lacking[index] = node.head
            return []
        return self._item_links(index, node) if node.tag == "item" else node.links()

    def _item_links(self, index: int, node: Any) -> list[int]:
        kind, name = self._names[node.head], node.parts["name"]
        first = self._first_nodes.setdefault((kind, name), index)
        if first != index:  # kept data, or a migration, has named one item twice
            self.nodes[index] = Node("item", node.head, {"name": name, "copy": [first]})
            return [first]
        source, copy = Source(node.parts["source"]), node.parts.get("copy")
        item = self._provided(kind, name, source, has_copy=copy is not None)
        if item is not None:
            self.items[index] = item
        elif copy is not None:
            return [copy[0]]
        elif kind is Image and has_revision(name):  # a frame that its sheet has lost
            self.lacking[index] = name
        elif name in self._removed or self._may_be_missing(kind, node.parts.get("mod"), source):
            self.lacking[index] = name
            self.missing.add(name)
        else:
            raise MissingError(name)
        return []

    def _provided(self, kind: type, name: str, source: Source, *, has_copy: bool) -> Any:
        """The game's own item of this name, if it is the one that the save means."""
        if has_copy and source in (Source.PLAY, Source.REPLACED):
            return None
        item = self._set_up.get((kind, name))
        if item is None and (source is Source.CONSTANT or not has_copy):
            item = self._constants.by_key.get((kind, name))
        if item is None and not has_copy and name in self._catalogs.get(kind, ()):
            item = self._catalogs[kind][name]
        if item is None and has_revision(name):
            revised = self._revised[kind, without_revision(name)]
            item = revised[0] if len(revised) == 1 else None
        return item

    @cached_property
    def _revised(self) -> defaultdict[tuple[type, str], list[Any]]:
        """The game's items whose revisions the save does not know, by the rest of their names."""
        nodes: list[Any] = [node for node in self.nodes if node.tag == "item"]
        known = {node.parts["name"] for node in nodes}
        revised = defaultdict[tuple[type, str], list[Any]](list)
        for (kind, name), item in (self._constants.by_key | self._set_up).items():
            if has_revision(name) and name not in known:
                revised[kind, without_revision(name)].append(item)
        return revised

    def _may_be_missing(self, kind: type, mod: str | None, source: Source) -> bool:
        """Format 1 has no copies, and a picture that it never held is no reason to refuse it."""
        if source is Source.UNKNOWN:
            return bool(self._off) or kind is Image
        return mod in self._off
