"""Imports numba in a way that never holds the GIL for long."""

import ctypes
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ecs.kernels import store
from ecs.kernels.switch import numba_imports


@cache
def prepare_numba() -> bool:
    """Returns whether numba works."""
    _open_llvm()
    if not numba_imports():
        return False
    # A kernel's first call would otherwise import more of numpy, in the middle of a frame.
    import_module("numba").typeof(np.empty(0))
    return True


def mark_prepared() -> None:
    """Note that the store has whatever bytecode this install of numba lacks."""
    with suppress(OSError):
        store.write(_mark(), b"")


def was_prepared() -> bool:
    """Whether any process has called `mark_prepared`."""
    return store.read(_mark()) is not None


def _mark() -> str:
    file, changed = str(getattr(find_spec("numba"), "origin", None)), 0
    with suppress(OSError):
        changed = Path(file).stat().st_mtime_ns
    return f"{sha256(repr((sys.version, file, changed)).encode()).hexdigest()[:40]}.mark"


def _open_llvm() -> None:
    """Python holds the GIL while it opens a library, except on Windows. A call to C does not."""
    if sys.platform != "win32" and (spec := find_spec("llvmlite")) and spec.origin:
        for library in Path(spec.origin).parent.glob("binding/libllvmlite.*"):
            ctypes.CDLL(None).dlopen(bytes(library), sys.getdlopenflags())
