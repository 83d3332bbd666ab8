"""Compiles a kernel, or takes it from the `store`.

numba's own cache watches only a kernel's file, runs whatever machine code it reads, and raises if
it cannot write. This is the one module that touches numba's private names.
"""

import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from importlib import import_module
from typing import Any

from ecs.kernels import store
from ecs.kernels.sources import source_digest
from ecs.kernels.switch import CacheMiss, cache_only

logger = logging.getLogger(__name__)

_numba: Any = import_module("numba")
_caching: Any = import_module("numba.core.caching")
_compiler: Any = import_module("numba.core.compiler")
_serialize: Any = import_module("numba.core.serialize")
_typeinfer: Any = import_module("numba.core.typeinfer")
_VERSIONS = sys.version, *(import_module(n).__version__ for n in ("llvmlite", "numba", "numpy"))


def compile_cached(function: Callable[..., Any], signatures: Iterable[object]) -> Any:
    """What `njit(signatures, cache=True)` does, with this cache in place of numba's own."""
    dispatcher = _numba.njit(function, error_model="numpy")
    if dispatcher is function:  # NUMBA_DISABLE_JIT is set
        return function
    dispatcher._cache = _Cache(function)
    with _typeinfer.register_dispatcher(dispatcher):  # so that a kernel may call itself
        for signature in signatures:
            dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


class _Cache(_caching.NullCache):  # type: ignore[misc]
    """A file for each of a kernel's signatures."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._origin = _origin(function)

    def load_overload(self, signature: object, context: Any) -> object:
        context.refresh()  # which registers the symbols that machine code calls
        if (stored := store.read(self._name(signature, context.codegen()))) is not None:
            return _compiler.CompileResult._rebuild(context, *pickle.loads(stored))
        if cache_only.get():
            raise CacheMiss
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        if compiled.lifted or compiled.library.has_dynamic_globals:
            return  # it holds addresses that are good only in this process
        try:
            name = self._name(signature, compiled.codegen)
            store.write(name, _serialize.dumps(compiled._reduce()))
        except OSError as error:
            _warn_once(error.strerror)

    def _name(self, signature: object, codegen: Any) -> str:
        key = self._origin, signature, codegen.magic_tuple()  # the last names the processor
        return f"{sha256(repr(key).encode()).hexdigest()[:40]}.nbc"


def _origin(function: Callable[..., Any]) -> object:
    """All that decides a function's machine code, but for its signature and the processor."""
    code, namespace = function.__code__, function.__globals__
    # A game may compute a constant as it starts, so its source does not tell.
    numbers = [n for n in map(namespace.get, code.co_names) if isinstance(n, int | float)]
    closure = _serialize.dumps([cell.cell_contents for cell in function.__closure__ or ()])
    options = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    options.pop("NUMBA_CACHE_DIR", None)
    where = function.__module__, function.__qualname__, code.co_firstlineno
    source = code.co_code, source_digest(namespace)
    return where, source, numbers, closure, sorted(options.items()), _VERSIONS


@cache
def _warn_once(cause: str | None) -> None:
    logger.warning(
        "kernels cannot be saved in %s (%s), so the next start compiles again. "
        "Set NUMBA_CACHE_DIR to another folder.",
        *(store.folder(), cause),
    )
