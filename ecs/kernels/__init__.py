"""Chooses between numba kernels and their numpy equivalents, and compiles the kernels.

A kernel module is one whose functions are marked with `kernel`. Importing it compiles them all,
so it is named in `KERNEL_MODULES`, and otherwise imported only where `fast_kernels()` is true.
"""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from threading import Event, get_ident
from typing import Any, TypeVar, cast

from ecs.kernels.generated import PREFIX, GeneratedModule
from ecs.kernels.switch import (
    fast_kernels,
    in_foreground,
    numba_imports,
    switched_off,
    without_numba,
)

__all__ = ["KERNEL_MODULES", "fast_kernels", "kernel", "warm_up", "without_numba"]

KERNEL_MODULES = [
    "ecs.draw.blitter.kernels",
    "ecs.draw.blitter.pass_kernels",
    "ecs.draw.projection_kernels",
    "ecs.math.array_kernels",
    "ecs.spatial.layout_kernels",
    "ecs.spatial.kernels",
    "ecs.spatial.path_kernels",
    "ecs.spatial.ray_kernels",
    "ecs.stock.bodies.kernels",
    "ecs.stock.collision_kernels",
    "ecs.stock.motion_kernels",
    "ecs.world.row_kernels",
]
"""What a window loads in the background, and `warm_up` at once. A game appends its own."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(*signatures: object) -> Callable[[_Function], _Function]:
    """Compile a function now, and cache it on disk. Each signature is a tuple of numba's types.

    Arguments of any other types raise a `TypeError`, where plain `njit` would stop to compile.
    A cache that is damaged or cannot be written costs only the time to compile again.

    Example:
        The game lists this module in `KERNEL_MODULES`, and imports it only if `fast_kernels()`.

        ```py
        import numba

        from ecs.kernels import kernel

        @kernel((numba.float64[::1], numba.float64))
        def damp(speeds, factor):
            for row in range(len(speeds)):
                speeds[row] *= factor
        ```
    """
    if not signatures or not all(isinstance(each, tuple) for each in signatures):
        raise TypeError("a kernel needs one or more signatures, each a tuple of numba's types")

    def compile_now(function: _Function) -> _Function:
        module = function.__module__
        if module not in KERNEL_MODULES and not module.startswith(PREFIX):
            raise ValueError(
                f"add {function.__module__!r} to ecs.kernels.KERNEL_MODULES, "
                f"or {function.__name__} would be compiled in the middle of play"
            )
        from ecs.kernels.cache import compile_cached  # only now, since it loads numba

        return cast(_Function, compile_cached(function, signatures))

    return compile_now


def inlined(function: _Function) -> _Function:
    """Compile a function into the kernels that call it."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, import_module("numba").njit(function, error_model="numpy", **options))


def warm_up(stop: Event | None = None) -> None:
    """Compile every kernel now, or load it from numba's cache, so that no frame has to.

    If another thread sets `stop`, it returns as soon as the compiler ends the pass that it is in.
    """
    if not switched_off():
        with in_foreground():
            if numba_imports():
                _compile_all(stop or Event())


def _compile_all(stop: Event) -> None:
    events = import_module("numba.core.event")
    listener = _StopBetweenPasses(stop)
    events.Listener.register(_StopBetweenPasses)
    with suppress(_Stopped), events.install_listener("numba:run_pass", listener):
        for name in KERNEL_MODULES:
            import_module(name)
        for module in list(GeneratedModule.by_source.values()):
            module.compile()


class _Stopped(BaseException):
    """Not an `Exception`, which numba would take for a fault in the kernel."""


class _StopBetweenPasses:
    """Listens to numba's compiler passes in all threads, and interrupts only its own thread."""

    def __init__(self, stop: Event) -> None:
        self._stop, self._thread = stop, get_ident()

    def notify(self, event: Any) -> None:
        if event.is_start and self._stop.is_set() and get_ident() == self._thread:
            raise _Stopped
