import os
import re
import subprocess
import sys
import textwrap
from importlib import import_module
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from ecs.kernels import KERNEL_MODULES, fast_kernels, kernel, warm_up

ROOT = Path(__file__).parents[3]
DOUBLING = """
import numba
from ecs.kernels import kernel

@kernel((numba.int64,))
def double(number):
    return 2 * number
"""


@pytest.fixture
def doubling(tmp_path, monkeypatch):
    """The name of a game's own kernel module, which is the only one listed."""
    pytest.importorskip("numba")
    (tmp_path / "doubling.py").write_text(DOUBLING)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("ecs.kernels.KERNEL_MODULES", ["doubling"])
    monkeypatch.setattr("ecs.kernels.generated.GeneratedModule.by_source", {})
    yield "doubling"
    sys.modules.pop("doubling", None)


def run(code, **variables):
    environment = {**os.environ, "HITSTOP_NUMBA": "1", **variables}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=environment, cwd=ROOT, text=True).strip()


def test_numba_is_used_unless_switched_off(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv("HITSTOP_NUMBA", raising=False)
    assert fast_kernels()
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    assert not fast_kernels()
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    assert fast_kernels()


def test_queries_work_without_numba():
    code = """
import sys
import textwrap
from importlib import import_module
sys.modules["numba"] = None
from ecs.kernels import fast_kernels, warm_up
from ecs.spatial import Grid
warm_up()
print(fast_kernels(), Grid([0, 9], 0, 1).overlaps(8, 0, 1)[1])
"""
    assert run(code) == "False [1]"


def test_importing_does_not_load_numba():
    assert run("import sys, ecs.kernels, ecs.spatial; print('numba' in sys.modules)") == "False"


def test_setting_up_never_loads_numba_and_a_frame_with_no_window_does():
    pytest.importorskip("numba")
    code = """
import sys, ecs, ecs.spatial as s
app = ecs.App()
s.Grid(0, 0).within(0, 0, 1)
print("numba" in sys.modules)
app.step_once()
s.Grid(0, 0).within(0, 0, 1)
print("ecs.spatial.kernels" in sys.modules)
"""
    assert run(code).split() == ["False", "True"]


def test_numba_is_never_loaded_when_switched_off():
    code = (
        "import sys, ecs.spatial as s; s.Grid(0, 0).within(0, 0, 1); print('numba' in sys.modules)"
    )
    assert run(code, HITSTOP_NUMBA="0") == "False"


def test_warming_up_compiles_once_and_for_one_signature(doubling):
    warm_up()
    first = sys.modules.pop(doubling).double
    assert first(4) == 8
    with pytest.raises(TypeError, match="No matching definition"):
        first(4j)
    warm_up()
    cached = sys.modules[doubling].double.stats
    assert (len(cached.cache_hits), len(cached.cache_misses)) == (1, 0)


def test_warming_up_can_be_stopped_and_taken_up_again(doubling):
    (stop := Event()).set()
    warm_up(stop)
    assert doubling not in sys.modules
    warm_up()
    assert sys.modules[doubling].double(4) == 8


def test_a_kernel_that_could_compile_in_play_is_refused():
    with pytest.raises(ValueError, match="KERNEL_MODULES"):
        kernel(())(run)
    with pytest.raises(TypeError, match="signatures"):
        kernel(run)


@pytest.mark.usefixtures("stillfire")  # whose systems list their own
def test_every_module_of_kernels_is_listed():
    files = [file for folder in ("ecs", "systems") for file in (ROOT / folder).rglob("*.py")]
    code = {file: re.sub(r'(?s)""".*?"""', "", file.read_text("utf-8")) for file in files}
    compiling = [file for file in files if re.search(r"^@kernel\b", code[file], re.M)]
    names = {".".join(file.relative_to(ROOT).with_suffix("").parts) for file in compiling}
    assert names == set(KERNEL_MODULES)


def test_the_docstrings_example_is_a_working_kernel_module(doubling, tmp_path):
    code = re.search(r"```py\n(.*?)```", kernel.__doc__, re.DOTALL)[1]
    (tmp_path / f"{doubling}.py").write_text(textwrap.dedent(code))
    import_module(doubling).damp(speeds := np.array([2.0, 4.0]), 0.5)
    assert speeds.tolist() == [1, 2]
