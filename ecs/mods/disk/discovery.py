"""Finds the mods that a player has installed."""

import logging
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from ecs.mods.disk.files import is_ignored

log = logging.getLogger(__name__)


def discover(
    folder: str | PathLike[str] | None = None, entry_point_group: str | None = None
) -> list[Path]:
    """The folders and zips in `folder`, and the packages that entry points name. No code runs."""
    found: list[Path] = []
    if folder is not None and Path(folder).is_dir():
        entries = (path for path in Path(folder).iterdir() if not is_ignored(path.name))
        found += sorted(path for path in entries if path.is_dir() or path.suffix.lower() == ".zip")
    if entry_point_group is not None:
        from importlib.metadata import entry_points  # slow to import, and only needed here

        for point in sorted(entry_points(group=entry_point_group), key=lambda each: each.value):
            if path := _package_folder(point.value):
                found.append(path)
            else:
                log.warning("mod %r names %r, which is not a package", point.name, point.value)
    return found


def _package_folder(name: str) -> Path | None:
    """Found a level at a time, since `find_spec` of a dotted name imports its parents."""
    if not all(map(str.isidentifier, parts := name.split("."))):
        return None
    spec = find_spec(parts[0])
    folders = list(spec.submodule_search_locations or ()) if spec else []
    for part in parts[1:]:
        folders = [str(Path(each, part)) for each in folders if Path(each, part).is_dir()]
    return Path(folders[0]) if folders else None
