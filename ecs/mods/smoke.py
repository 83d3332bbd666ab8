"""Smoke tests: running the game briefly with its mods, to find those that stop it from starting."""

import io
from bisect import bisect_left
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TypeAlias

from ecs._util.messages import UNTRANSLATED, using
from ecs._util.text import describe
from ecs.kernels import without_numba
from ecs.mods.content import Content
from ecs.mods.crash_blame import blame
from ecs.mods.problems import Problem, traceback_lines

Test: TypeAlias = Callable[[Content], object]


def smoke_test(content: Content, test: Test) -> Content:
    """The same content, less each mod that makes `test(content)` raise. `problems` says why.

    `test` builds a scene and runs a few frames. It runs without numba, and what it prints is
    dropped. It is not called if only the base game is loaded, and what it raises with the base
    game alone is raised here. A `Watcher` tests each edit in the same way.
    """
    while content.core.added and (error := _raised_by(test, content)):
        content = Content(content.core.skipping(_find_broken_mod(test, content, error)))
    content.core.smoke_test = test
    return content


def _find_broken_mod(test: Test, content: Content, error: BaseException) -> Problem:
    """Bisect for the first mod that causes the error, which another mod may be raising."""
    loader = content.core

    def fails_alike(count: int) -> bool:
        other = _raised_by(test, Content(loader.with_first(count)))
        return other is not None and (type(other), traceback_lines(other)) == (
            type(error),
            traceback_lines(error),
        )

    count = bisect_left(range(len(loader.added)), True, key=fails_alike)
    if not count:
        raise error
    broken, raiser = loader.added[count - 1].id, blame(content, error)
    if raiser is not None and raiser.mod == broken:
        return raiser
    return Problem("error", broken, "", "", f"once this mod is added: {describe(error)}")


def _raised_by(test: Test, content: Content) -> BaseException | None:
    try:
        with without_numba(), using(UNTRANSLATED), redirect_stdout(io.StringIO()):
            test(content)
    except (Exception, SystemExit) as error:
        return error
    return None
