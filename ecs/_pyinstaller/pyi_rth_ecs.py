"""Runs before a frozen game's script, and in place of it when the process is a child.

It shares its globals with that script, so it leaves no name behind.
"""


def _start() -> None:
    import linecache
    import multiprocessing.spawn
    import runpy
    import sys
    from pathlib import Path

    # Frozen code has relative file names, which linecache would try in the working folder first.
    read_lines = linecache.updatecache

    def read_bundled_lines(
        filename: str, module_globals: dict[str, object] | None = None
    ) -> list[str]:
        bundled = Path(vars(sys)["_MEIPASS"], filename)
        return read_lines(str(bundled) if bundled.is_file() else filename, module_globals)

    linecache.updatecache = read_bundled_lines

    if sys.argv[1:2] == ["--ecs-run-module"]:  # from `python_command`
        del sys.argv[1]
        try:
            runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
        except Exception:  # a windowed executable would show the player a dialog, and wait
            sys.excepthook(*sys.exc_info())
            sys.exit(1)
        sys.exit()

    # The script's source is in the bundle, so on Windows too a worker can import its functions.
    multiprocessing.spawn.WINEXE = False  # type: ignore[misc]
    multiprocessing.freeze_support()


_start()
del _start
