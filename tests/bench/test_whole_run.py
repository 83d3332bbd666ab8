"""The benchmark of a run plays on from turn to turn."""

import gc

import pytest

from bench import empty_frame, whole_run
from bench.figures import UnavailableError


def test_each_turn_plays_on_by_exactly_its_steps():
    try:
        trial = whole_run.ours(5)
        assert trial.turn() > 0
        assert trial.check()["steps"].tolist() == [10]
    finally:  # its collector is meant for a worker of its own
        gc.unfreeze()
        gc.enable()


def test_with_no_checkout_named_there_is_a_gap(monkeypatch):
    monkeypatch.delenv(empty_frame.BESIDE, raising=False)
    with pytest.raises(UnavailableError, match="is not set"):
        whole_run.another_checkout(5)
