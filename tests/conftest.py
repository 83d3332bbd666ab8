"""What every test shares: seeded property tests, and a virtual display."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from components.run_definition import RunDefinition
from tests.virtual_display import virtual_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def displayless_env():
    """The environment for a subprocess that can import this checkout and finds no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    return env | {"PYTHONPATH": str(Path(__file__).parent.parent), "SDL_AUDIODRIVER": "dummy"}


@pytest.fixture
def xvfb(displayless_env):
    """The environment for a subprocess whose windows open on a 1920x1080 Xvfb of its own."""
    with virtual_display() as variables:
        yield displayless_env | variables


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
