"""Tells a game's own modules from those of Python and of libraries."""

import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from pathlib import Path
from pkgutil import iter_modules

FOR_MODS = (
    *("array", "bisect", "cmath", "collections", "colorsys", "copy", "csv", "dataclasses"),
    *("datetime", "decimal", "enum", "fractions", "functools", "graphlib", "heapq", "itertools"),
    *("json", "logging", "math", "operator", "pathlib", "pprint", "random", "re", "statistics"),
    *("string", "struct", "textwrap", "tomllib", "typing", "uuid"),
)
"""Modules of Python's own that every executable has, whether or not the game imports them."""


@dataclass(frozen=True)
class Module:
    name: str
    file: Path
    imports_engine: bool = False

    @property
    def top(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_top_package(self) -> bool:
        """Whether it is a package, and not inside another. A folder with no `__init__` is none."""
        is_inside = self.name != self.top and _is_package(self.file.parent.parent)
        return self.file.stem == "__init__" and not is_inside

    @property
    def is_installed(self) -> bool:
        """Whether it is in site-packages."""
        root = next(folder for folder in self.file.parents if not _is_package(folder))
        return any(root.glob("*.dist-info"))

    @property
    def is_loose(self) -> bool:
        """Whether it lies among a project's other files, and not in a package or site-packages."""
        folder = self.file.parent
        return not _is_package(folder) and not any(folder.glob("*.dist-info"))

    @property
    def folders(self) -> tuple[Path, str]:
        """Where a loose module is now, and where it will be in the bundle."""
        return self.file.parent, str(Path(*self.name.split(".")).parent)


def game_modules(modules: Sequence[Module]) -> list[Module]:
    """Those that no distribution installed, and those of any package that imports the engine."""
    python = Path(sysconfig.get_path("stdlib"))
    installed = packages_distributions()
    own = {
        module.top
        for module in modules
        if module.imports_engine or not (module.top in installed or python in module.file.parents)
    }
    return [module for module in modules if module.top in own - {"ecs"}]


def submodules(package: str, folder: Path) -> Iterator[str]:
    """All but tests, found without running any."""
    for _, name, is_package in iter_modules([str(folder)]):
        if name not in ("tests", "conftest") and not name.startswith("test_"):
            yield f"{package}.{name}"
            if is_package:
                yield from submodules(f"{package}.{name}", folder / name)


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()
