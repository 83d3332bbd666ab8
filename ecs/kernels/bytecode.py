"""Keeps bytecode in the `store` for the libraries that have no `.pyc` files.

Python holds the GIL while it compiles a module's text, and one of numba's takes several frames. An
install may have no bytecode and no way to write it, so the child process leaves some here.
"""

import marshal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.machinery import ModuleSpec, SourceFileLoader
from threading import get_ident
from types import CodeType, ModuleType
from typing import Any, cast

from ecs.kernels import store


@contextmanager
def stored_bytecode() -> Iterator[None]:
    """Within `with`, this thread's imports use the store before they compile any text."""
    # A new list each time, since another thread may be going through the old one.
    sys.meta_path = [finder := _Finder(), *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [each for each in sys.meta_path if each is not finder]


class _Finder:
    def __init__(self) -> None:
        self._thread = get_ident()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if get_ident() != self._thread:
            return None
        for finder in sys.meta_path:
            if not isinstance(finder, _Finder) and (spec := finder.find_spec(name, path, target)):
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = _Loader(spec.loader.name, spec.loader.path)
                return spec
        return None


class _Loader(SourceFileLoader):
    def source_to_code(self, data: Any, path: Any, *more: Any, **options: Any) -> CodeType:  # type: ignore[override]
        """Called only for a module with no `.pyc` file."""
        key = repr((sys.version, sys.flags.optimize, path)).encode() + data
        name = f"{sha256(key).hexdigest()[:40]}.code"
        if (stored := store.read(name)) is not None:
            return cast(CodeType, marshal.loads(stored))
        code = super().source_to_code(data, path, *more, **options)
        with suppress(OSError):
            store.write(name, marshal.dumps(code))
        return code
