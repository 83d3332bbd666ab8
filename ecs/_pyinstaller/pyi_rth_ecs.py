"""Runs before a frozen game's script, and in place of it when the process is a child.

It shares its globals with that script, so it leaves no name behind.
"""


def _start() -> None:
    import multiprocessing.spawn
    import os
    import runpy
    import sys
    from pathlib import Path

    from platformdirs import user_cache_path

    # The game's own folder may be read-only, and a one-file game's is gone by the next start.
    cache = user_cache_path("hitstop", appauthor=False) / "games" / Path(sys.executable).stem
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache))

    if sys.argv[1:2] == ["--ecs-run-module"]:  # from `python_command`
        del sys.argv[1]
        runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
        sys.exit()

    # The script's source is in the bundle, so on Windows too a worker can import its functions.
    multiprocessing.spawn.WINEXE = False  # type: ignore[misc]
    multiprocessing.freeze_support()


_start()
del _start
