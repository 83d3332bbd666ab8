import subprocess
import sys
import time
from threading import Event

import pytest

from ecs import App, Scene, kernels
from ecs._util.processes import python_command
from ecs.kernels import background, fast_kernels, store, warm_up
from ecs.kernels.generated import GeneratedModule

pytest.importorskip("numba")

PATIENCE = 120  # seconds, so that a fault fails the test and does not hang it
SOURCE = """
import numba
from ecs.kernels import kernel

@kernel((numba.int64,))
def run(number):
    return {} * number
"""


class StalledChild:
    """Compiles nothing, and ends only when it is killed."""

    def __init__(self):
        self.killed = Event()
        self.kill = self.close = self.killed.set

    def compile(self, job):
        return not self.killed.wait(PATIENCE)


def no_child():
    raise OSError


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Runs a window until a function returns something true. `doubling` is the listed module."""

    def play(until):
        def after_frame():
            assert time.monotonic() < deadline
            answers.append(until())
            if answers[-1]:
                app.quit()

        app, answers, deadline = App(size=(32, 18)), [], time.monotonic() + PATIENCE
        app.push(Scene())
        app.run(after_frame=after_frame)
        return answers

    (tmp_path / "doubling.py").write_text(SOURCE.format(2))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    monkeypatch.setattr(GeneratedModule, "by_source", {})
    warm_up()  # the window draws with the engine's own
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(kernels, "KERNEL_MODULES", ["doubling"])
    yield play
    assert fast_kernels()
    sys.modules.pop("doubling", None)


def test_a_game_plays_while_a_child_compiles_and_the_next_start_needs_no_child(play, monkeypatch):
    def tripling():
        return fast_kernels() and GeneratedModule(SOURCE.format(3)).load()

    for _ in "cold", "warm":
        first, *_, generated = play(tripling)
        runs = sys.modules.pop("doubling").run, generated.run
        assert (first, [run(5) for run in runs]) == (False, [10, 15])
        assert not any(run.stats.cache_misses for run in runs), "compiled in the game's process"
        GeneratedModule.by_source.clear()
        monkeypatch.setattr(background, "Child", no_child)


def test_kernels_arrive_with_no_cache_and_no_child(play, tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("a file where the folder should be")
    monkeypatch.setattr(background, "Child", no_child)
    assert not play(fast_kernels)[0]
    assert sys.modules["doubling"].run(4) == 8


def test_quitting_kills_the_child_and_kernels_then_load_on_first_use(play, monkeypatch):
    children = []
    monkeypatch.setattr(background, "Child", lambda: children.append(StalledChild()) or children[0])
    play(lambda: children)
    assert children[0].killed.is_set()
    assert "doubling" not in sys.modules
    assert GeneratedModule(SOURCE.format(3)).load().run(2) == 6


def test_warming_up_in_a_window_switches_at_once(play, monkeypatch):
    monkeypatch.setattr(background, "Child", StalledChild)
    assert play(lambda: warm_up() or fast_kernels()) == [True]


def test_an_error_in_a_listed_module_ends_the_game(play, monkeypatch):
    monkeypatch.setattr(background, "Child", no_child)
    kernels.KERNEL_MODULES[:] = ["no_such_kernels"]
    with pytest.raises(ModuleNotFoundError, match="no_such_kernels"):
        play(fast_kernels)


def test_an_error_in_a_generated_module_is_raised_by_load(play, monkeypatch):
    monkeypatch.setattr(background, "Child", no_child)
    kernels.KERNEL_MODULES.clear()
    with pytest.raises(NameError, match="no_such_name"):
        play(GeneratedModule("no_such_name").load)


def test_nothing_starts_with_numba_switched_off(play, monkeypatch):
    frames = iter([False, False, True])
    with monkeypatch.context() as patch:
        patch.setenv("HITSTOP_NUMBA", "0")
        patch.setattr(background.Thread, "start", None)
        play(lambda: GeneratedModule("").load() or next(frames))
    assert not store.folder().exists()


def test_the_child_ends_when_the_games_end_of_the_pipe_closes(play):
    command = python_command("ecs.kernels.child")
    assert subprocess.run(command, input=b"", timeout=PATIENCE).returncode == 0
