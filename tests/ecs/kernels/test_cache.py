import random
import runpy
import sys

import pytest

numba = pytest.importorskip("numba")

SOURCE = """
import numba
from ecs.kernels import kernel

FACTOR = {factor}

@kernel((numba.int64,), (numba.float64,))
def scale(number):
    return FACTOR * number
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    from ecs.kernels.cache import _warn_once

    _warn_once.cache_clear()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("ecs.kernels.KERNEL_MODULES", ["scaling"])
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "scaling.py").write_text(SOURCE.format(factor=2))
    return tmp_path / "scaling.py"


@pytest.fixture
def start(source, cache):
    """Loads the kernel as a new game would. Gives its results, and how many were compiled."""

    def start():
        scale = runpy.run_path(str(source), run_name="scaling")["scale"]
        return scale(4), scale(0.25), len(scale.stats.cache_misses)

    return start


def flip_a_bit(stored):
    damaged = bytearray(stored)
    damaged[random.Random(1).randrange(len(stored))] ^= 1
    return damaged


DAMAGE = {
    "emptied": lambda stored: b"",
    "cut": lambda stored: stored[: len(stored) // 2],
    "flipped": flip_a_bit,
    "zeroed": lambda stored: stored[:700] + bytes(400) + stored[1100:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_compiled_again_and_heals(start, cache, damage):
    start()
    for file in cache.rglob("*.nbc"):
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [start(), start()] == [(8, 0.5, 2), (8, 0.5, 0)]


def test_the_code_of_one_signature_is_never_taken_for_that_of_another(start, cache):
    start()
    first, second = sorted(cache.rglob("*.nbc"))
    first.write_bytes(second.read_bytes())
    assert [start(), start()] == [(8, 0.5, 1), (8, 0.5, 0)]


def test_an_edited_kernel_is_compiled_again(start, source):
    start()
    source.write_text(SOURCE.format(factor=10))
    assert [start(), start()] == [(40, 2.5, 2), (40, 2.5, 0)]


def test_a_kernel_is_compiled_again_when_a_file_that_it_inlines_changes(
    start, source, tmp_path, monkeypatch
):
    def start_with(factor):
        (tmp_path / "factors.py").write_text(f"def factor():\n    return {factor}")
        for name in "factors", "between":
            monkeypatch.delitem(sys.modules, name, raising=False)
        return start()

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "between.py").write_text("from factors import factor")
    inlining = "0\nimport between\nfactor = numba.njit(between.factor)"
    source.write_text(SOURCE.format(factor=inlining).replace("FACTOR *", "factor() *"))
    assert [start_with(2), start_with(2), start_with(4)] == [(8, 0.5, 2), (8, 0.5, 0), (16, 1, 2)]


def test_a_constant_that_is_computed_at_the_start_is_not_taken_from_an_earlier_one(
    start, source, monkeypatch
):
    source.write_text(SOURCE.format(factor="int(__import__('os').environ['FACTOR'])"))
    for factor in 2, 4:
        monkeypatch.setenv("FACTOR", str(factor))
        assert start()[0] == 4 * factor


def test_files_that_can_be_neither_read_nor_replaced_cost_only_time(start, cache):
    start()
    for file in list(cache.rglob("*.nb?")):
        file.unlink()
        file.mkdir()
    assert start() == (8, 0.5, 2)


def test_kernels_compile_with_nowhere_to_keep_them(start, cache, caplog):
    cache.write_text("a file where the folder should be")
    assert [start(), start()] == [(8, 0.5, 2)] * 2
    assert ["NUMBA_CACHE_DIR" in message for message in caplog.messages] == [True]


def test_a_kernel_may_call_itself(source, cache):
    body = "FACTOR * number if number < 9 else scale(number - 9)"
    source.write_text(SOURCE.format(factor=2).replace("FACTOR * number", body))
    assert runpy.run_path(str(source), run_name="scaling")["scale"](22) == 8


def test_numbas_switch_for_debugging_leaves_a_kernel_as_python(source, cache, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    assert runpy.run_path(str(source), run_name="scaling")["scale"]("ab") == "abab"
