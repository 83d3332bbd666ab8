"""An Xvfb to open real windows on, and Mesa's OpenGL on it."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import numpy as np
import pygame
import pytest

from ecs.draw.software import OffScreen
from ecs.window import NoGpuError
from ecs.window.display import open_display


def lacking(cause):
    """CI installs all that the tests need, so there nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {cause}")


@contextmanager
def virtual_display():
    """The variables that send a window to a new 1920x1080 Xvfb."""
    if sys.platform != "linux":
        pytest.skip("drives its window through X11")
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        lacking(" and ".join(missing))
    # Without -noreset the server restarts when its last client leaves, and refuses the next.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


@contextmanager
def mesa_context():
    """An OpenGL context. On Linux, it and this process's windows go to a new Xvfb."""
    from ecs.window.opengl import open_context  # only now, since it needs moderngl

    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        if sys.platform == "linux":
            for name, value in stack.enter_context(virtual_display()).items():
                patch.setenv(name, value)
        stack.enter_context(open_display())
        try:
            _, context = stack.enter_context(open_context("tests", (1, 1)))
        except NoGpuError as error:
            lacking(f"Mesa's OpenGL ({error})")
        yield context


def rgb(surface):
    """Indexed by x, y and channel."""
    return pygame.surfarray.array3d(surface).astype(int)


def software_picture(canvas, size=None):
    screen = OffScreen(size or canvas.size)
    screen.draw(canvas)
    return rgb(screen.surface)


def worst_patch(ours, theirs, side):
    """How far the mean colour of any square of this side differs, in levels of 255.

    The renderers may put an edge half a pixel apart. A square forgives that, but not a loss.
    """
    across, down = (length // side for length in ours.shape[:2])
    difference = (ours - theirs)[: across * side, : down * side]
    return np.abs(difference.reshape(across, side, down, side, 3).mean(axis=(1, 3))).max()
