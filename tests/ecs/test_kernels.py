import os
import subprocess
import sys
from pathlib import Path

import pytest

from ecs.kernels import fast_kernels


def run(code, **variables):
    environment = {**os.environ, "HITSTOP_NUMBA": "1", **variables}
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=environment, cwd=root, text=True).strip()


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
sys.modules["numba"] = None
from ecs.kernels import fast_kernels
from ecs.spatial import Grid, warm_up
warm_up()
print(fast_kernels(), Grid([0, 9], 0, 1).overlaps(8, 0, 1)[1])
"""
    assert run(code) == "False [1]"


def test_importing_does_not_load_numba():
    assert run("import sys, ecs.kernels, ecs.spatial; print('numba' in sys.modules)") == "False"


def test_numba_is_never_loaded_when_switched_off():
    code = (
        "import sys, ecs.spatial as s; s.Grid(0, 0).within(0, 0, 1); print('numba' in sys.modules)"
    )
    assert run(code, HITSTOP_NUMBA="0") == "False"
