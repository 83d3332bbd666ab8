"""Teaches PyInstaller to freeze a game. It finds this package by an entry point.

`hook-ecs.py` runs during a build, and `pyi_rth_ecs.py` each time that the executable starts.
"""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
