"""A place for plain esper to run."""

from collections.abc import Iterator
from contextlib import contextmanager

import esper


@contextmanager
def empty_esper() -> Iterator[None]:
    """An esper context that no `World` watches, and that is deleted afterwards."""
    previous = esper.current_world
    esper.switch_world(__name__)
    try:
        yield
    finally:
        esper.switch_world(previous)
        esper.delete_world(__name__)
