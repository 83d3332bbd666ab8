"""PyInstaller searches only folders, so it is told what `_stillfire`'s import finder knows."""

from importlib import import_module
from typing import Any


def pre_find_module_path(api: Any) -> None:
    api.module_graph.path.insert(0, import_module(api.module_name).FOLDER)
