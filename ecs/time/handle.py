"""The handle that ends an effect or a pause early."""

import weakref
from typing import Protocol, Self

from ecs._util.sharing import shared


class Issuer(Protocol):
    """Keeps effects or pauses, each under a number that is never used again."""

    def is_live(self, number: int, /) -> bool: ...

    def end(self, number: int, /) -> None: ...


@shared
class Handle:
    """Ends an effect or a pause early. As a context manager, it releases on leaving."""

    def __init__(self, issuer: Issuer, number: int) -> None:
        # esper holds every component globally, so a handle kept in one must not hold its world.
        self.issuer = weakref.ref(issuer)
        self.number = number

    @property
    def active(self) -> bool:
        """Whether it has not ended yet. A masked effect is active."""
        issuer = self.issuer()
        return issuer is not None and issuer.is_live(self.number)

    def release(self) -> None:
        """End it. Releasing again does nothing."""
        issuer = self.issuer()
        if issuer is not None and self.active:
            issuer.end(self.number)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()
