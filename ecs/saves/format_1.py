"""Reads format 1, in which values were nested as `[tag, label, head, parts]`.

An object that was met twice was written twice under one label, or as a "cycle" to that label.
"""

from typing import Any

import msgspec
import numpy as np

from ecs.saves.document import Document
from ecs.saves.items import Source
from ecs.snapshots.graph import LINKS, Node, Packed
from ecs.snapshots.records import UNDECLARED


def upgraded(stored: dict[str, Any]) -> Document:
    flat = _Flattener()
    for block in (*stored["tables"], *stored["extras"]):
        for columns in block["components"].values():
            for field, column in columns.items():
                if isinstance(column, list):
                    columns[field] = np.array(list(map(flat.root, column)), LINKS)
    stored["resources"] = {name: flat.root(each) for name, each in stored["resources"].items()}
    stored["events"] = [(serial, flat.root(each)) for serial, each in stored["events"]]
    stored["commands"] = list(map(flat.root, stored["commands"]))
    stored["set_up"] = list(stored["versions"])
    return msgspec.structs.replace(msgspec.convert(stored, Document), nodes=flat.nodes)


class _Flattener:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._links: dict[object, list[int]] = {}

    def root(self, value: Any) -> int:
        index: int = self._packed(value if type(value) is list else ["atom", None, None, [value]])[
            0
        ]
        return index

    def _packed(self, value: Any) -> Packed:
        if type(value) is not list:
            return value
        tag, label, head, parts = value
        if tag == "cycle":
            label = head
        elif tag in ("item", "enum", "atom") and type(parts[0]) in (str, type(None)):
            label = tag, head, parts[0]
        link = self._links.get(label)
        if link is None:
            link = [len(self.nodes)]
            self.nodes.append(Node("cycle", None, []))  # until the object itself is met
            if label is not None:
                self._links[label] = link
        node = self.nodes[link[0]]
        if node.tag == "cycle" and tag != "cycle":
            node.tag = tag
            node.head, node.parts = self._contents(tag, head, parts)
        return link

    def _contents(self, tag: str, head: Any, parts: Any) -> tuple[Any, Any]:
        if tag == "item":
            return head, {"name": parts[0], "source": Source.UNKNOWN.value}
        if tag == "record":
            names_and_values = parts.pop("__dict__", [[]])[-1]
            for name, value in zip(names_and_values[::2], names_and_values[1::2], strict=True):
                parts[UNDECLARED + name] = value
            return head, dict(zip(parts, map(self._packed, parts.values()), strict=True))
        if tag == "path":
            return head, ["Path"]
        if tag == "generator":
            state = parts[0][-1]
            head = state[state.index("bit_generator") + 1]
        return head, list(map(self._packed, parts))
