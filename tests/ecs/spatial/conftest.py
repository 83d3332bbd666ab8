import pytest

from ecs.spatial import warm_up


@pytest.fixture(params=["numpy", "numba"])
def implementation(request, monkeypatch):
    """Runs a test once on each implementation."""
    if request.param == "numba":
        pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1" if request.param == "numba" else "0")
    warm_up()
    return request.param
