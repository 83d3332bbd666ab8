"""Kernel modules whose text a program writes while it runs."""

import linecache
import sys
from hashlib import sha256
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import ClassVar, Self

from ecs.kernels import switch

PREFIX = "_generated_kernels_"


class GeneratedModule:
    """A kernel module, given as text. Making one is cheap, and equal texts share one.

    The text imports only numba, numpy and `ecs`, and marks its entry points with `kernel`.
    """

    by_source: ClassVar[dict[str, Self]] = {}
    """Every one that has been made."""
    source: str
    name: str
    _module: ModuleType | None
    _error: Exception | None

    def __new__(cls, source: str) -> Self:
        if source not in cls.by_source:
            self = super().__new__(cls)
            self.source, self._module, self._error = source, None, None
            self.name = PREFIX + sha256(source.encode()).hexdigest()[:24]
            cls.by_source[source] = self
        return cls.by_source[source]

    def load(self) -> ModuleType | None:
        """The compiled module, or None while the plain path must do. Raises a compiler's error.

        In a window, the first call starts to get it ready. With no window, that call compiles it.
        """
        if switch.switched_off():
            return None
        if self._module is None:
            if self._error is None:
                if switch.background and switch.background.defers(self.name, self.source):
                    return None
                if switch.fast_kernels():
                    self.compile()
            if self._error is not None:
                raise self._error
        return self._module

    def compile(self) -> None:
        """Compile it in this thread, or take it from the cache. An error is kept for `load`."""
        if self._module is None and self._error is None:
            try:
                self._module = _import_text(self.name, self.source)
            except Exception as error:
                self._error = error


def _import_text(name: str, source: str) -> ModuleType:
    loader = _TextLoader(source)
    # numba's cache finds a kernel's globals by its module's name.
    module = sys.modules[name] = module_from_spec(ModuleSpec(name, loader))  # type: ignore[arg-type]
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


class _TextLoader:
    def __init__(self, source: str) -> None:
        self._source = source

    def get_source(self, name: str) -> str:
        return self._source

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file, lines = f"{module.__name__}.py", self._source.splitlines(keepends=True)
        linecache.cache[file] = len(self._source), None, lines, file  # so that errors show lines
        exec(compile(self._source, file, "exec"), vars(module))
