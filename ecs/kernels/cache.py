"""numba's disk cache, guarded so that a damaged file cannot crash a game or change a result.

numba runs whatever machine code it reads, and raises if it cannot read or write. Here each file
ends in a checksum, and one that fails it is a miss, so the kernel is compiled and stored again.
This is the one module that touches numba's private names.
"""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any

logger = logging.getLogger(__name__)

_numba: Any = import_module("numba")
_caching: Any = import_module("numba.core.caching")
_typeinfer: Any = import_module("numba.core.typeinfer")
_CHECKSUM_BYTES = sha256().digest_size


def compile_cached(function: Callable[..., Any], signatures: Iterable[object]) -> Any:
    """What `njit(signatures, cache=True)` does, with this cache in place of numba's own."""
    dispatcher = _numba.njit(function, error_model="numpy")
    if dispatcher is function:  # NUMBA_DISABLE_JIT is set
        return function
    try:
        dispatcher._cache = _Cache(function)
    except RuntimeError:
        _warn_once("no folder for it can be written; set NUMBA_CACHE_DIR to one")
    with _typeinfer.register_dispatcher(dispatcher):  # so that a kernel may call itself
        for signature in signatures:
            dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


class _Cache(_caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, signature: object, compiled: object) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError as error:
            _warn_once(error.strerror)


class _CheckedFiles(_caching.IndexDataCacheFile):  # type: ignore[misc]
    """A kernel's index, and a data file for each of its signatures.

    The index is written first, so after a failed write or a race it may name a file of other code.
    Each data file therefore says what it was compiled from.
    """

    def save(self, key: object, data: object) -> None:
        super().save(key, (self._origin(key), self._dump(data)))

    def load(self, key: object) -> object:
        origin, data = super().load(key) or (None, b"")
        return pickle.loads(data) if origin == self._origin(key) else None

    def _origin(self, key: object) -> object:
        return self._version, self._source_stamp, key

    def _load_index(self) -> object:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> object:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[BytesIO]:
        yield (written := BytesIO())
        with super()._open_for_write(path) as file:
            file.write(written.getvalue() + sha256(written.getvalue()).digest())


def _is_whole(path: str) -> bool:
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    return sha256(stored[:-_CHECKSUM_BYTES]).digest() == stored[-_CHECKSUM_BYTES:]


@cache
def _warn_once(cause: str | None) -> None:
    logger.warning("numba's cache cannot be saved, so the next start compiles again (%s)", cause)
