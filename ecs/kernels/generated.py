"""Kernel modules whose text a program writes while it runs."""

import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import ClassVar, Self

import platformdirs

from ecs.kernels import GENERATED_PREFIX, fast_kernels


class GeneratedModule:
    """A kernel module, given as text. Making one is cheap, and equal texts share one.

    The text imports only numba, numpy and `ecs`, and marks its entry points with `kernel`.
    """

    _by_source: ClassVar[dict[str, Self]] = {}
    source: str
    name: str
    _module: ModuleType | None

    def __new__(cls, source: str) -> Self:
        if source not in cls._by_source:
            self = cls._by_source[source] = super().__new__(cls)
            self.source, self._module = source, None
            self.name = GENERATED_PREFIX + sha256(source.encode()).hexdigest()[:24]
        return cls._by_source[source]

    def load(self) -> ModuleType | None:
        """The compiled module, or None while the plain path must do. Raises a compiler's error."""
        if not fast_kernels():
            return None
        if self._module is None:
            self._module = self._compile()
        return self._module

    def _compile(self) -> ModuleType:
        folder = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("hitstop")
        path = Path(folder, "generated", f"{self.name}.py")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_bytes() != self.source.encode():
                path.write_bytes(self.source.encode())
        module = sys.modules[self.name] = ModuleType(self.name)
        module.__file__ = str(path)
        try:
            exec(compile(self.source, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[self.name]
            raise
        return module
