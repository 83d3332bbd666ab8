"""The error for a map that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager


class TileMapError(ValueError):
    """A map, or a file that it needs, cannot be used. The message names the file and the cause."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a file, a layer or an object before the message of any `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise TileMapError(f"{place}: {error}") from None
