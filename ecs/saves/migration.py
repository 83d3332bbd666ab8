"""Renames what a save names, to bring it from one version of a game or a mod to the next."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ecs.saves.document import Block, Document
from ecs.saves.names import MAIN, main_module
from ecs.snapshots.addresses import Addresses
from ecs.snapshots.graph import NAMES_A_TYPE, Node
from ecs.snapshots.migrations import Renames, renamed_keys, renamed_text


def migrated(document: Document, renames: Renames) -> Document:
    renames = _however_run(renames, document.main or main_module())

    def keeps(index: int) -> bool:
        node = document.nodes[index]
        return node.tag not in NAMES_A_TYPE or renames.get(node.head, "") is not None

    cursors = {kind: renamed_keys(each, renames) for kind, each in document.cursors.items()}
    return replace(
        document,
        nodes=[_node(node, renames) for node in document.nodes],
        tables=[_block(block, renames) for block in document.tables],
        extras=[_block(block, renames) for block in document.extras],
        about=renamed_text(document.about, renames),
        resources=renamed_keys(document.resources, renames),
        removed=list(renamed_keys(dict.fromkeys(document.removed), renames)),
        catalogued=list(filter(keeps, document.catalogued)),
        events=[(serial, index) for serial, index in document.events if keeps(index)],
        cursors=renamed_keys(cursors, renames),
        turns=renamed_keys(document.turns, renames),
        commands=list(filter(keeps, document.commands)),
        addresses=_addresses(document.addresses, renames),
    )


def _however_run(renames: Renames, main: str) -> Renames:
    """A key that names something of the script applies whether that was run or imported."""
    respelt = {
        other + key.removeprefix(module): name
        for module, other in ((MAIN, main), (main, MAIN))
        for key, name in renames.items()
        if key.startswith(f"{module}.")
    }
    return {**respelt, **renames}


def _addresses(addresses: Addresses, renames: Renames) -> Addresses:
    def renamed(names: list[str]) -> list[str]:
        return list(renamed_keys(dict.fromkeys(names), renames))

    constants = {index: renamed(paths) for index, paths in addresses.constants.items()}
    return replace(addresses, constants=constants, processors=renamed(addresses.processors))


def _block(block: Block, renames: Renames) -> Block:
    components = {
        name: renamed_keys(columns, renames, f"{name}.")
        for name, columns in block.components.items()
    }
    return Block(block.ids, renamed_keys(components, renames))


def _node(node: Node, renames: Renames) -> Node:
    tag, head = node.tag, node.head
    stored: Any = node.parts
    parts: Any = node.mapped(partial(_text, renames=renames)).parts
    if tag in ("record", "subclass"):
        parts = renamed_keys(parts, renames, f"{head}.")
    elif tag == "enum" and isinstance(stored[0], str):
        parts = [renames.get(f"{head}.{stored[0]}") or stored[0]]
    elif tag == "processor" and renames.get(head, head) is None:
        return Node("dropped", head, [])
    elif tag == "item":
        name = stored["name"]
        if renames.get(name, name) is None:
            return Node("dropped", name, [])
        if name in renames:  # its copy has the old name
            parts = {key: part for key, part in stored.items() if key != "copy"}
        parts["name"] = renames.get(name, name)
    return Node(tag, (renames.get(head) or head) if tag in NAMES_A_TYPE else head, parts)


def _text(part: Any, renames: Renames) -> Any:
    return renamed_text(part, renames) if isinstance(part, str) else part
