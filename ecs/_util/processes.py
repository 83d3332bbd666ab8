"""Child processes, and what differs when a game is a frozen executable."""

import os
import sys
from pathlib import Path
from typing import IO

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


def take_stdin() -> IO[bytes]:
    """A child's standard input, for a thread to wait on. Nothing else can read it from now on.

    On Windows a library looks at the standard input as it loads, and hangs if that is in use.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def is_deleted_on_exit(file: Path) -> bool:
    """Whether it is in the temporary folder that a one-file executable unpacks itself to."""
    bundle = Path(getattr(sys, "_MEIPASS", ""))
    return bundle.name.startswith("_MEI") and file.resolve().is_relative_to(bundle.resolve())
