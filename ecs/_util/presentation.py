"""The mark on state that is only cosmetic."""

from typing import Any, TypeVar, cast

Kind = TypeVar("Kind", bound=type)


def presentation(kind: Kind) -> Kind:
    """Mark a component or resource type as cosmetic, which keeps it out of digests."""
    cast(Any, kind).__presentation__ = True
    return kind


def is_presentation(thing: object) -> bool:
    """Asked of a type or of an instance; a type may leave it to each instance, as a property."""
    if not isinstance(thing, type) and hasattr(type(thing), "__getattr__"):
        thing = type(thing)  # such an object may raise anything for a name that it lacks
    return getattr(thing, "__presentation__", False) is True
