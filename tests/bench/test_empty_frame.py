"""The empty frame runs beside the checkout that is named, and beside no other."""

from pathlib import Path

import pytest

import ecs
from bench import empty_frame
from bench.figures import UnavailableError


@pytest.fixture(autouse=True)
def _own_path(monkeypatch):
    monkeypatch.syspath_prepend(Path(ecs.__file__).parents[1])  # and puts it back afterwards


def test_each_frame_is_one_step(monkeypatch):
    monkeypatch.setenv(empty_frame.BESIDE, str(Path(ecs.__file__).parents[1]))
    assert empty_frame.another_checkout(6).check()["clocks"] == pytest.approx([6, 0.1])


def test_with_no_checkout_named_there_is_a_gap(monkeypatch):
    monkeypatch.delenv(empty_frame.BESIDE, raising=False)
    with pytest.raises(UnavailableError, match="is not set"):
        empty_frame.another_checkout(6)


def test_a_folder_that_is_no_checkout_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv(empty_frame.BESIDE, str(tmp_path))
    with pytest.raises(ValueError, match="ecs was imported from"):
        empty_frame.another_checkout(6)
