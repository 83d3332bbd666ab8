"""What differs when a game is a frozen executable: its child processes, and its folder."""

import os
import sys
from pathlib import Path

_BOOTSTRAP = """\
import os, runpy, sys
sys.path[:] = sys.argv.pop(1).split(os.pathsep)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)"""


def python_command(module: str, *args: str) -> list[str]:
    """The command for `python -m module args`, which finds modules where this process does.

    In a frozen game `sys.executable` is the game itself, which takes none of Python's options.
    """
    if getattr(sys, "frozen", False):
        return [sys.executable, "--ecs-run-module", module, *args]  # see `pyi_rth_ecs`
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return [sys.executable, "-P", "-c", _BOOTSTRAP, path, module, *args]


def is_deleted_on_exit(file: Path) -> bool:
    """Whether it is in the temporary folder that a one-file executable unpacks itself to."""
    bundle = Path(getattr(sys, "_MEIPASS", ""))
    return bundle.name.startswith("_MEI") and file.resolve().is_relative_to(bundle.resolve())
