"""Imports the Python of mods from memory, as sibling packages under one private name."""

import hashlib
import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from itertools import count
from pathlib import Path
from types import FunctionType, ModuleType

from ecs._util.stored_names import MODS_PACKAGE
from ecs.mods.disk.files import ENTRY
from ecs.mods.disk.manifest import python_name
from ecs.mods.disk.package import Package
from ecs.mods.mod import Mod
from ecs.mods.problems import ModError, traceback_lines


class Importer:
    """The private name is a hash of the code, so the same mods are imported once in a process."""

    def __init__(self, packages: Sequence[Package], root: str = "") -> None:
        self._code = {each.info.id: ModCode(each) for each in packages}
        listing = [(key, code.path, code.files) for key, code in self._code.items() if code.files]
        hashes = (hashlib.blake2b(ascii((n, listing)).encode(), digest_size=6) for n in count())
        names = (MODS_PACKAGE + each.hexdigest() for each in hashes)
        # A hot reload runs other code under a name, which then stands for this code no more.
        self.root = root or next(n for n in names if not hasattr(sys.modules.get(n), "__edited__"))
        self._added: set[str] = set()

    def set_up(self, package: Package) -> Mod:
        """Run a mod's `setup`, if it has one."""
        mod, code = Mod(package.info.id), self._code[package.info.id]
        if code.files:
            self._make_importable(mod.id, code)
        if ENTRY not in code.files:
            return mod
        try:
            module = importlib.import_module(f"{self.root}.{python_name(mod.id)}.mod")
            if callable(setup := getattr(module, "setup", None)):
                setup(mod)
                mod.core.defined = [
                    each
                    for own in self.modules_of(mod.id)
                    for each in vars(own).values()
                    if isinstance(each, type | FunctionType) and each.__module__ == own.__name__
                ]
                return mod
        except (Exception, SystemExit) as error:
            raise code.explain(error) from None
        raise ModError("must define setup(mod)", file=ENTRY)

    def modules_of(self, mod_id: str) -> list[ModuleType]:
        prefix = f"{self.root}.{python_name(mod_id)}."
        return [each for name, each in list(sys.modules.items()) if f"{name}.".startswith(prefix)]

    def forget(self, mod_id: str) -> None:
        """Unload a mod's modules, unless an earlier load is using the same code."""
        if mod_id not in self._added:
            return
        self._added.remove(mod_id)
        root, name = sys.modules[self.root], python_name(mod_id)
        del root.__mods__[name]
        vars(root).pop(name, None)
        for module in self.modules_of(mod_id):
            del sys.modules[module.__name__]
        if not root.__mods__:
            del sys.modules[self.root]

    def _make_importable(self, mod_id: str, code: "ModCode") -> None:
        if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
            sys.meta_path.append(_Finder())
        if self.root not in sys.modules:
            sys.modules[self.root] = module_from_spec(ModuleSpec(self.root, None, is_package=True))
        importable = vars(sys.modules[self.root]).setdefault("__mods__", {})
        if importable.setdefault(python_name(mod_id), code) is code:
            self._added.add(mod_id)


class ModCode:
    def __init__(self, package: Package) -> None:
        self.path = package.info.path.absolute()
        self.files: Mapping[str, bytes] = {
            file: data for file, data in package.files.items() if file.endswith(".py")
        }
        self.loader: Callable[[Path, bytes], MemoryLoader] = MemoryLoader

    def spec(self, name: str, parts: list[str]) -> ModuleSpec | None:
        folder = "".join(f"{part}/" for part in parts)
        for file in (f"{folder}__init__.py", f"{'/'.join(parts)}.py"):
            if file in self.files:
                return self.loader(self.path / file, self.files[file]).spec(name)
        if any(file.startswith(folder) for file in self.files):
            return self.loader(self.path / folder / "__init__.py", b"").spec(name)
        return None

    def explain(self, error: BaseException) -> ModError:
        """An exception, placed at the last line of this mod that it passed through."""
        if isinstance(error, ModError):
            return error
        places, message = traceback_lines(error), str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
            message = error.msg
        if isinstance(error, ImportError) and f"{error.name}.py" in self.files:
            message += f"; a mod imports its own modules with `from . import {error.name}`"
        own = {str(self.path / file): file for file in self.files}
        found = [(own[path], f"line {line}") for path, line in places if path in own]
        file, key = found[-1] if found else (ENTRY, "")
        return ModError(f"{type(error).__name__}: {message}", file=file, key=key)


class _Finder:
    """Stays installed, since a mod's function may import when it is called."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if not name.startswith(MODS_PACKAGE) or "." not in name:
            return None
        root, mod, *parts = name.split(".")
        code: ModCode | None = getattr(sys.modules.get(root), "__mods__", {}).get(mod)
        return code.spec(name, parts) if code else None


class MemoryLoader(SourceLoader):
    """With no `path_stats`, a SourceLoader neither reads nor writes bytecode."""

    def __init__(self, path: Path, source: bytes) -> None:
        self._path, self._source = path, source

    def spec(self, name: str) -> ModuleSpec:
        is_package = self._path.name == "__init__.py"
        spec = ModuleSpec(name, self, origin=str(self._path), is_package=is_package)
        spec.has_location = True
        return spec

    def get_filename(self, fullname: str) -> str:
        return str(self._path)

    def get_data(self, path: str) -> bytes:
        if path != str(self._path):
            raise FileNotFoundError(path)
        return self._source
