"""The switch between kernels and the plain path, which is one for the whole process."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from typing import Any, Protocol

# `os.environ.get` raises and catches an error for an unset name, and hot paths ask at every call.
_ENVIRONMENT: dict[Any, Any] = vars(os.environ)["_data"]
_VARIABLE, _OFF = os.environ.encodekey("HITSTOP_NUMBA"), os.environ.encodevalue("0")

cache_only = ContextVar("cache_only", default=False)
"""While true, a kernel that is not in the cache raises `CacheMiss`, and is not compiled."""


class CacheMiss(BaseException):
    """Not an `Exception`, which numba would take for a fault in the kernel."""


class Background(Protocol):
    """What a window has in charge of loading: a `BackgroundLoader`."""

    def has_kernels(self) -> bool:
        """Whether `KERNEL_MODULES` may be imported."""

    def defers(self, name: str, source: str) -> bool:
        """Take on a generated module, unless the window has closed."""

    def interrupted(self) -> AbstractContextManager[None]:
        """Let another thread load kernels."""


background: Background | None = None
_is_playing = False


def switched_off() -> bool:
    """Whether `HITSTOP_NUMBA` is `0`."""
    return bool(_ENVIRONMENT.get(_VARIABLE) == _OFF)


def fast_kernels() -> bool:
    """Whether to use numba: it can be imported, and `HITSTOP_NUMBA` is not `0`.

    In a window it is also false until `KERNEL_MODULES` have been loaded in the background.
    """
    if _ENVIRONMENT.get(_VARIABLE) == _OFF:
        return False
    return numba_imports() if background is None else background.has_kernels()


def use_kernels() -> bool:
    """As `fast_kernels`, for code that a game may call while it sets up.

    Until a frame has run, a window may be about to open, so this is never what imports numba.
    """
    return (_is_playing or "numba" in sys.modules) and fast_kernels()


def begin_frame() -> None:
    """Setting up is over, unless this frame is a trial with numba switched off."""
    global _is_playing
    if not _is_playing:
        _is_playing = not switched_off()


@contextmanager
def without_numba() -> Iterator[None]:
    """Within `with`, frames take the plain path, so a few trial ones wait for no kernel."""
    before = os.environ.get("HITSTOP_NUMBA")
    os.environ["HITSTOP_NUMBA"] = "0"
    try:
        yield
    finally:
        if before is None:
            del os.environ["HITSTOP_NUMBA"]
        else:
            os.environ["HITSTOP_NUMBA"] = before


@contextmanager
def in_foreground() -> Iterator[None]:
    """Within `with`, no other thread is half way through importing numba or a kernel."""
    with background.interrupted() if background else nullcontext():
        yield


@cache  # a failed import searches the disk again each time
def numba_imports() -> bool:
    """Import numba, and say whether that worked."""
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
