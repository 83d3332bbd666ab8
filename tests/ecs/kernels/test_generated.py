import pytest

from ecs.kernels.generated import GeneratedModule

SOURCE = """
import numba
from ecs.kernels import kernel

@kernel((numba.int64,))
def run(number):
    return {result}
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))


def test_equal_texts_share_one_module():
    first, second = (GeneratedModule(SOURCE.format(result="3 * number")) for _ in range(2))
    assert first.load() is second.load()
    assert first.load().run(2) == 6


def test_there_is_none_without_numba(monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    assert GeneratedModule(SOURCE.format(result="number")).load() is None


def test_what_cannot_be_compiled_is_raised():
    with pytest.raises(Exception, match="no_such_name"):
        GeneratedModule(SOURCE.format(result="no_such_name")).load()
