import gc
import weakref
from collections import deque
from itertools import pairwise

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


@pytest.fixture
def full_passes(monkeypatch):
    """Runs frames, and returns the numbers of those that ended in a full collection."""
    collect = gc.collect

    def run(frames):
        numbers = []

        def spy(generation=2):
            if generation == 2:
                numbers.append(number)
            return collect(generation)

        with Collector() as collector:
            monkeypatch.setattr(gc, "collect", spy)
            for number, state in enumerate(frames):  # noqa: B007
                collector.after_frame(**state)
        return numbers

    return run


def test_a_full_collection_comes_on_becoming_idle_and_on_a_scene_change(full_passes):
    frames = [{}] * 30 + [{"idle": True}] * 30 + [{"idle": True, "scene_changed": True}, {}]
    assert full_passes(frames) == [30, 60]


@pytest.mark.parametrize(("lifetime", "a_frame"), [(6, 10), (1000, 10), (6, 1)])
def test_cycles_do_not_pile_up_however_long_they_live(lifetime, a_frame):
    living, in_memory, most = deque(maxlen=lifetime * a_frame), weakref.WeakSet(), 0
    with Collector() as collector:
        for _ in range(5000):
            born = [Cycle() for _ in range(a_frame)]
            living.extend(born)
            in_memory.update(born)
            collector.after_frame()
            most = max(most, len(in_memory))
    assert most < (lifetime + 600) * a_frame


def test_growth_that_is_not_garbage_is_interrupted_less_and_less(full_passes):
    def frames():
        kept = [[] for _ in range(20_000)]
        for _ in range(8000):
            kept += [[], []]
            yield {}

    gaps = [later - earlier for earlier, later in pairwise(full_passes(frames()))]
    assert 1 < len(gaps) < 8
    assert gaps == sorted(gaps)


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


def test_what_a_library_made_while_it_loaded_is_frozen_once():
    with Collector() as collector:
        collector.set_loading(True)
        library = [[] for _ in range(1000)]
        before = gc.get_freeze_count()
        collector.set_loading(False)
        assert gc.get_freeze_count() > before + len(library) / 2
        garbage = old_garbage()
        collector.set_loading(False)
        collector.after_frame(scene_changed=True)
        assert garbage() is None
