import gc
import weakref

import pytest

from ecs.collector import Collector


class Cycle:
    def __init__(self):
        self.itself = self


def old_garbage():
    cycle = Cycle()
    gc.collect()
    return weakref.ref(cycle)


def test_young_garbage_goes_between_frames_and_not_during_them():
    with Collector() as collector:
        garbage = [weakref.ref(Cycle()) for _ in range(10_000)]
        assert all(reference() for reference in garbage)
        collector.after_frame()
        assert not any(reference() for reference in garbage)


def test_a_full_collection_comes_on_becoming_idle_and_on_a_scene_change(monkeypatch):
    frames = [{}] * 30 + [{"idle": True}] * 30 + [{"idle": True, "scene_changed": True}, {}]
    generations = []
    with Collector() as collector:
        monkeypatch.setattr(gc, "collect", lambda generation=2: generations.append(generation))
        for frame in frames:
            collector.after_frame(**frame)
    assert [frame for frame, generation in enumerate(generations) if generation == 2] == [30, 60]


def test_old_garbage_goes_when_idle():
    with Collector() as collector:
        garbage = old_garbage()
        assert garbage() is not None
        collector.after_frame(idle=True)
        assert garbage() is None


def test_start_up_objects_are_frozen_only_until_exit():
    cycle = Cycle()
    garbage = weakref.ref(cycle)
    with Collector() as collector:
        del cycle
        collector.after_frame(idle=True)
        assert garbage() is not None
    gc.collect()
    assert garbage() is None


@pytest.mark.parametrize("enabled", [False, True])
def test_automatic_collection_is_restored_after_an_error(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        with pytest.raises(KeyError), Collector():
            raise KeyError
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
