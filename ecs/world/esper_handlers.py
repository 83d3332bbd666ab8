"""A world's esper event handlers, which are held weakly and may die at any moment."""

import sys
import weakref
from collections.abc import Callable, Iterator, Sized
from operator import call
from types import FrameType, MethodType
from typing import Any, TypeAlias

from ecs.world.storage import Storage

Handler: TypeAlias = Callable[..., object]
Registry: TypeAlias = dict[str, set[Any]]
"""Weak references to handlers, by the name of their event."""


class Handlers(Registry):
    """Replaces esper's `event_registry`. `free_dead` lets go of components that were removed."""

    __slots__ = ("_free_dead", "_storage", "_touched")

    def __init__(self, touched: Sized, storage: Storage, free_dead: Callable[[], None]) -> None:
        self._touched, self._storage, self._free_dead = touched, storage, free_dead

    def get(self, name: str, default: Any = None) -> Any:
        """`dispatch_event` loops over the result, and handlers may come and go meanwhile."""
        if name not in self:
            return default
        references = [*self[name]]
        if (self._touched or self._storage.backlog) and not all(map(_is_lasting, references)):
            self._free_dead()
        return filter(call, references)

    def set(self, name: str, handler: Handler) -> None:
        weakly = weakref.WeakMethod if isinstance(handler, MethodType) else weakref.ref
        self.setdefault(name, set()).add(weakly(handler, Unregister(self, name)))

    def unset(self, name: str, method: MethodType) -> None:
        Unregister(self, name)(weakref.WeakMethod(method))

    def take_from(self, registry: Registry, processor: object = None) -> None:
        """Set another context's handlers here too: all of them, or one processor's."""
        for name, handler, reference in living(registry):
            if processor is None or _belongs_to(processor, handler, reference):
                self.set(name, handler)


class Unregister:
    """The callback of a handler's weak reference.

    esper's own looks in whichever context is current when the handler is collected.
    """

    def __init__(self, registry: Registry, name: str) -> None:
        self._registry, self._name = registry, name
        self.makers = list(_being_made(sys._getframe(1)))

    def __call__(self, reference: object) -> None:
        self._reference = reference  # a WeakMethod that is freed now raises if its class dies too
        if self._name in self._registry:
            self._registry[self._name].discard(reference)
            if not self._registry[self._name]:
                del self._registry[self._name]


def living(registry: Registry) -> Iterator[tuple[str, Handler, Any]]:
    """Each handler, with its event's name and its weak reference."""
    for name, references in list(registry.items()):
        for reference in list(references):
            if (handler := reference()) is not None:
                yield name, handler, reference


def _is_lasting(reference: Any) -> bool:
    """Whether a handler is a processor's method or a top-level function, and so no component's."""
    handler = reference()
    if isinstance(handler, MethodType):
        return hasattr(handler.__self__, "process")
    return "<" not in getattr(handler, "__qualname__", "<")


def _being_made(frame: FrameType | None) -> Iterator["weakref.ref[Any]"]:
    """The processors whose constructors are running."""
    while frame is not None:
        code = frame.f_code
        if code.co_name in ("__init__", "__post_init__") and code.co_argcount:
            kind = type(made := frame.f_locals.get(code.co_varnames[0]))
            if hasattr(kind, "process") and kind.__weakrefoffset__:
                yield weakref.ref(made)
        frame = frame.f_back


def _belongs_to(processor: object, handler: Handler, reference: Any) -> bool:
    # A WeakMethod wraps its callback, and so hides it.
    callback = reference.__callback__
    cells = getattr(callback, "__closure__", None) or ()
    makers = (
        maker()
        for each in (callback, *(cell.cell_contents for cell in cells))
        if isinstance(each, Unregister)
        for maker in each.makers
    )
    return any(each is processor for each in (getattr(handler, "__self__", None), *makers))
