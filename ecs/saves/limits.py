"""How large a save may be, and how to tell before anything is made of it."""

from ecs.saves.document import Block, Document

SIZE_LIMIT = 64 * 2**20  # bytes, before compression
MEMORY_LIMIT = 512 * 2**20  # bytes of the objects, rows and tables that are made of those

# About what each takes once it is in memory.
_SLOT, _TEXT, _LIST, _MAP, _ARRAY = 32, 56, 56, 184, 1024
_ENTITY, _EXTRA, _TABLE = 128, 512, 16 * 1024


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
        width, length, skip, cost, cost_each, skip_each = _FORMATS[body[at]]
        at += 1 + skip
        if cost:
            length += int.from_bytes(body[at - skip : at - skip + width])
            at += length * skip_each
            nbytes = check_memory(nbytes + cost + length * cost_each)
        elif at > nbytes + _SLOT:  # values that are in no list, which will not decode
            break
    return nbytes


def loaded_bytes(document: Document) -> int:
    return (
        sum(node.nbytes for node in document.nodes)
        + sum(table_bytes(block) + _ENTITY * len(block.ids) for block in document.tables)
        + sum(_EXTRA * len(block.ids) for block in document.extras)
    )


def table_bytes(block: Block) -> int:
    return _TABLE + sum(_LIST * 4 * (1 + len(columns)) for columns in block.components.values())


def _formats() -> list[tuple[int, ...]]:
    """By first byte: the width of the length that follows, or else the length; the bytes to pass
    over; the cost; and the cost and the bytes of each unit of length.
    """
    text, items, pairs, array = (
        (_TEXT, 1, 1),
        (_LIST, _SLOT, 0),
        (_MAP, 2 * _SLOT, 0),
        (_ARRAY, 1, 1),
    )
    formats: list[tuple[int, ...]] = [(0, 0, 0, 0, 0, 0)] * 256
    for first, count, kind in (0x80, 16, pairs), (0x90, 16, items), (0xA0, 32, text):
        formats[first : first + count] = [(0, length, 0, *kind) for length in range(count)]
    for first, kind in (0xC4, text), (0xD9, text):
        formats[first : first + 3] = [(width, 0, width, *kind) for width in (1, 2, 4)]
    for first, kind in (0xDC, items), (0xDE, pairs):
        formats[first : first + 2] = [(width, 0, width, *kind) for width in (2, 4)]
    formats[0xC7:0xCA] = [(width, 0, width + 1, *array) for width in (1, 2, 4)]
    formats[0xD4:0xD9] = [(0, length, 1, *array) for length in (1, 2, 4, 8, 16)]
    formats[0xCA:0xD4] = [(0, 0, size, 0, 0, 0) for size in (4, 8, 1, 2, 4, 8, 1, 2, 4, 8)]
    return formats


_FORMATS = _formats()
