import pytest

from ecs.spatial import grid, vectorised


@pytest.fixture(params=["numpy", "numba", "numpy in cells", "numba in cells"])
def implementation(request, monkeypatch):
    """Runs a test on each implementation, as it is and with cells for even the smallest scene."""
    name, _, in_cells = request.param.partition(" ")
    if name == "numba":
        pytest.importorskip("numba")
    if in_cells:
        monkeypatch.setattr(grid, "_are_few", lambda circles, queries: False)
        monkeypatch.setattr(vectorised, "FEW_PAIRS", 0)
    monkeypatch.setenv("HITSTOP_NUMBA", "1" if name == "numba" else "0")
    return name
