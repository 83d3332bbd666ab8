"""The mark on services and assets, which a copy of a component goes on referring to."""

from typing import TypeVar

Kind = TypeVar("Kind", bound=type)

SHARED_TYPES = set[type]()


def shared(kind: Kind) -> Kind:
    """Prefabs and batch spawns never copy an instance of this class."""
    SHARED_TYPES.add(kind)
    return kind
