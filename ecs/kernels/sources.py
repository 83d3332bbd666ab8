"""Hashes the source that a kernel may be compiled from: its module's, and all that that imports.

A kernel inlines functions and constants of other files, so its own file says too little. Imports
are read from the text, since what happens to be loaded differs from one process to the next.
"""

import pkgutil
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

# Their versions stand for their source. The last only finds the cache's folder.
_NOT_FOLLOWED = {*sys.stdlib_module_names, "llvmlite", "numba", "numpy", "platformdirs"}
# The first two branches only skip comments, and docstrings with their examples.
_IMPORT = re.compile(
    r'''\#[^\n]* | """.*?"""
    | (?:^|[;:]) [ \t]* (?:from [ \t]+ (?P<origin>[\w.]+) [ \t]+)? import\b [ \t]*
      (?P<names> \([^)]*\) | (?:\\\r?\n | [^\n\#;])* )
    | import_module\( ["'] (?P<quoted>[\w.]+) ["']''',
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class _Source(NamedTuple):
    spec: ModuleSpec | None
    digest: bytes
    imports: dict[str, ModuleSpec]


_known: dict[str, _Source] = {}


def source_digest(namespace: dict[str, Any]) -> bytes:
    """The hash for a module with these globals."""
    spec = namespace.get("__spec__")
    own = _source_of(spec) if spec else _parsed(_read(namespace.get("__file__") or ""), None)
    digests, waiting = {"": own.digest}, list(own.imports.items())
    while waiting:
        name, spec = waiting.pop()
        if name not in digests:
            source = _source_of(spec)
            digests[name] = source.digest
            waiting += source.imports.items()
    if getattr(sys, "frozen", False):  # its modules have no text, and change only with it
        status = Path(sys.executable).stat()
        digests["<executable>"] = f"{status.st_size} {status.st_mtime_ns}".encode()
    return sha256(repr(sorted(digests.items())).encode()).digest()


def _source_of(spec: ModuleSpec) -> _Source:
    """Read once, unless the module has been loaded again since."""
    spec = _loaded_spec(spec.name) or spec
    if (known := _known.get(spec.name)) is None or known.spec is not spec:
        known = _known[spec.name] = _parsed(_text(spec), spec)
    return known


def _text(spec: ModuleSpec) -> str:
    if spec.origin and spec.origin.endswith(".py") and (text := _read(spec.origin)):
        return text
    with suppress(AttributeError, ImportError):  # it may be in a zip, or generated
        return spec.loader.get_source(spec.name) or ""  # type: ignore[union-attr]
    return ""


def _read(file: str) -> str:
    with suppress(OSError):
        return Path(file).read_text("utf-8-sig", "backslashreplace")
    return ""


def _parsed(text: str, spec: ModuleSpec | None) -> _Source:
    imports = {each.name: each for each in _imports(text, spec.parent if spec else None) if each}
    return _Source(spec, sha256(text.encode(errors="replace")).digest(), imports)


def _imports(text: str, package: str | None) -> Iterator[ModuleSpec | None]:
    for origin, names, quoted in _IMPORT.findall(text):
        listed = re.findall(r"([\w.]+|\*)(?:\s+as\s+\w+)?", re.sub("#.*", "", names))
        if not origin:
            yield from map(_find, [quoted] if quoted else listed)
            continue
        with suppress(ImportError):
            origin = resolve_name(origin, package)
            yield from (_find(f"{origin}.{name}") or _find(origin) for name in listed)


def _find(name: str) -> ModuleSpec | None:
    """As `find_spec`, but it imports no parent package."""
    if not (top := name.partition(".")[0]) or top in _NOT_FOLLOWED or top == "__main__":
        return None
    if spec := _loaded_spec(name):
        return spec
    if name == top:
        return None if name in sys.modules else find_spec(name)
    parent = _find(name.rpartition(".")[0])
    for place in (parent and parent.submodule_search_locations) or ():
        if (finder := pkgutil.get_importer(place)) and (spec := finder.find_spec(name)):
            return spec
    return None


def _loaded_spec(name: str) -> ModuleSpec | None:
    return getattr(sys.modules.get(name), "__spec__", None)
