import subprocess
import sys

import pytest

from ecs.window import NoDisplayError, has_display
from ecs.window.display import open_display


def printed(code, env):
    env.pop("PYGAME_HIDE_SUPPORT_PROMPT", None)
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=env, stderr=subprocess.STDOUT, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_silent_fallback_is_no_display_and_prints_nothing(displayless_env):
    code = "import ecs.window; print(ecs.window.has_display())"
    assert printed(code, displayless_env) == "False\n"


def test_an_invisible_driver_counts_when_asked_for(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert has_display()


def test_a_driver_that_fails_is_named(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "etch-a-sketch")
    with pytest.raises(NoDisplayError, match="etch-a-sketch"), open_display():
        pass
