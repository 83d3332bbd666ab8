"""Runs one of the engine's modules in a child process."""

import os
import sys

RUN_MODULE = "--ecs-run-module"
"""Makes a frozen executable run the module that follows, and not the game. See `_pyinstaller`."""

_BOOTSTRAP = """\
import os, runpy, sys
sys.path[:] = sys.argv.pop(1).split(os.pathsep)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)"""


def python_command(module: str, *args: str) -> list[str]:
    """The command for `python -m module args`, which finds modules where this process does.

    In a frozen game `sys.executable` is the game itself, which takes none of Python's options.
    """
    if getattr(sys, "frozen", False):
        return [sys.executable, RUN_MODULE, module, *args]
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return [sys.executable, "-P", "-c", _BOOTSTRAP, path, module, *args]
