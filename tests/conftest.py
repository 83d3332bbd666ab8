"""What every test shares: seeded property tests, and a virtual display."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pygame
import pytest
from hypothesis import settings

from components.run_definition import RunDefinition
from ecs.i18n import Language
from tests.virtual_display import virtual_display

# Some platforms have no moderngl.
_NEED_MODERNGL = ["ecs/draw/gpu", "ecs/window/test_screen.py", "hitstop/test_window.py"]
collect_ignore = [] if find_spec("moderngl") else _NEED_MODERNGL

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def displayless_env():
    """The environment for a subprocess that can import this checkout and finds no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    if sys.platform != "linux":
        env["SDL_VIDEODRIVER"] = "none"  # Windows and macOS always have a display
    return env | {"PYTHONPATH": str(Path(__file__).parent.parent), "SDL_AUDIODRIVER": "dummy"}


@pytest.fixture
def xvfb(displayless_env):
    """The environment for a subprocess whose windows open on a 1920x1080 Xvfb of its own."""
    with virtual_display() as variables:
        yield displayless_env | variables


@pytest.fixture
def symlinks(tmp_path_factory):
    """Skips the test where there are none: Windows asks for a privilege, and Wine makes none."""
    link = tmp_path_factory.mktemp("symlinks") / "link"
    with suppress(OSError):
        link.symlink_to(__file__)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")


@pytest.fixture(autouse=True)
def _english():
    """A language stays active after its app's last frame."""
    yield
    Language("en").activate()


@pytest.fixture(scope="session", autouse=True)
def _no_mods_of_the_user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HITSTOP_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def stillfire():
    """The game's own content."""
    from hitstop.game import load_content

    content = load_content()
    assert content.problems == []
    return content


@pytest.fixture
def run(stillfire):
    """A new run with no picture, not yet pushed."""
    from hitstop.game import new_run

    return new_run(stillfire, RunDefinition(seed=1), picture=False)


@pytest.fixture
def dummy_display(monkeypatch):
    """For tests that start pygame's modules themselves, as a pygame program does."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    yield
    pygame.mixer.quit()
    pygame.display.quit()
