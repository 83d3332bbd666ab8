"""How large a save may be, and how to tell before anything is made of it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ecs.saves.document import Block, Document
from ecs.snapshots.graph import Node, post_order
from ecs.snapshots.records import hashed_fields

SIZE_LIMIT = 64 * 2**20  # bytes, before compression
MEMORY_LIMIT = 768 * 2**20  # bytes of the objects, rows and tables that are made of those

# About what each takes once it is in memory.
_SLOT, _NUMBER, _TEXT, _LIST, _MAP, _ARRAY = 24, 16, 50, 56, 184, 1024
_ENTITY, _EXTRA, _TABLE = 128, 512, 16 * 1024

# Python hashes a key afresh along every path through it, with no check on the depth.
_DEEPEST_KEY = 5000
_MOST_HASHED = 100_000_000


class TooLargeError(ValueError):
    """The message goes on from a file's name."""


def check_size(nbytes: int) -> None:
    if nbytes > SIZE_LIMIT:
        raise TooLargeError(f"it holds more than the {SIZE_LIMIT / 2**20:g} MiB that a save may")


def check_memory(nbytes: int) -> int:
    if nbytes > MEMORY_LIMIT:
        limit = f"{MEMORY_LIMIT / 2**20:g} MiB"
        raise TooLargeError(f"it would expand to more than the {limit} that a save may")
    return nbytes


def decoded_bytes(body: bytes) -> int:
    """The most that decoding this MessagePack takes. One byte of it can ask for a whole dict."""
    if (at_most := len(body) * _ARRAY // 2) < MEMORY_LIMIT // 4:
        return at_most
    nbytes = at = 0
    while at < len(body):
        skip, cost, length, width, cost_each, skip_each = _FORMATS[body[at]]
        if cost:
            length += int.from_bytes(body[at + 1 : at + 1 + width])
            nbytes = check_memory(nbytes + cost + length * cost_each)
        elif at > nbytes + _SLOT:  # values that are in no list, which will not decode
            break
        at += 1 + skip + length * skip_each
    return nbytes


def check_hashing(nodes: list[Node], types: Mapping[str, Any]) -> None:
    """Refuse keys and members of sets that would overflow the stack, or take an age to hash."""

    @cache
    def hashed(index: int) -> list[int]:
        node = nodes[index]
        if node.tag == "record" and isinstance(kind := types.get(node.head), type):
            parts = dict(node.parts)
            return Node(node.tag, None, list(map(parts.get, hashed_fields(kind)))).links()
        return node.links() if node.tag in ("tuple", "frozenset", "item") else []

    keys = [index for node in nodes for index in node.key_links()]
    depths, sizes = dict[int, int](), dict[int, int]()
    for index in post_order(keys, hashed):
        # A cycle has no end.
        depths[index] = 1 + max((depths.get(i, _DEEPEST_KEY) for i in hashed(index)), default=0)
        if depths[index] > _DEEPEST_KEY:
            raise TooLargeError(f"a key in it is nested more than {_DEEPEST_KEY:,} deep")
        within = sum(map(sizes.__getitem__, hashed(index)))
        sizes[index] = min(len(nodes[index].parts) + within, _MOST_HASHED + 1)
    if sum(map(sizes.__getitem__, keys)) > _MOST_HASHED:
        raise TooLargeError(f"its keys hold more than {_MOST_HASHED:,} values")


def loaded_bytes(document: Document) -> int:
    return (
        sum(node.nbytes for node in document.nodes)
        + sum(table_bytes(block) + _ENTITY * len(block.ids) for block in document.tables)
        + sum(_EXTRA * len(block.ids) for block in document.extras)
    )


def table_bytes(block: Block) -> int:
    return _TABLE + sum(_LIST * 4 * (1 + len(columns)) for columns in block.components.values())


class _Format(NamedTuple):
    """What a value of MessagePack that starts with a certain byte takes."""

    skip: int = 0  # bytes, after that first one
    cost: int = 0
    length: int = 0  # if the first byte gives it
    width: int = 0  # or else, of the number that does
    cost_each: int = 0  # for each unit of length
    skip_each: int = 0


def _formats() -> list[_Format]:
    text = _Format(cost=_TEXT, cost_each=1, skip_each=1)
    array = _Format(skip=1, cost=_ARRAY, cost_each=1, skip_each=1)
    items, pairs = _Format(cost=_LIST, cost_each=_SLOT), _Format(cost=_MAP, cost_each=2 * _SLOT)

    def short(kind: _Format, *lengths: int) -> list[_Format]:
        return [kind._replace(length=length) for length in lengths]

    def long(kind: _Format, *widths: int) -> list[_Format]:
        return [kind._replace(skip=kind.skip + width, width=width) for width in widths]

    return [
        *[_Format()] * 128,
        *short(pairs, *range(16)),
        *short(items, *range(16)),
        *short(text, *range(32)),
        *[_Format()] * 4,  # nil, an unused byte, false and true
        *long(text, 1, 2, 4),
        *long(array, 1, 2, 4),
        *(_Format(size, _NUMBER) for size in (4, 8, 1, 2, 4, 8, 1, 2, 4, 8)),
        *short(array, 1, 2, 4, 8, 16),
        *long(text, 1, 2, 4),
        *long(items, 2, 4),
        *long(pairs, 2, 4),
        *[_Format()] * 32,
    ]


_FORMATS = _formats()
