import numpy as np
import pytest

from components.sound import Hums, TrackDef
from ecs import Sound


@pytest.fixture
def loops(run):
    hums = run.world.resource(Hums)
    layers = [layer.sound for track in run.world.catalog(TrackDef) for layer in track.layers]
    return [hums.engine.sound, hums.charge.sound, *layers]


def test_no_effect_is_faint_clipped_or_ends_in_a_click(run, loops):
    effects = [sound for sound in run.world.catalog(Sound) if sound not in loops]
    assert len(effects) > 70
    for sound in effects:
        assert 0.25 < np.abs(sound.samples).max() < 0.96, sound
        assert not sound.samples[[0, -1]].any(), sound


def test_no_loop_is_faint_clipped_or_has_a_seam(loops):
    for sound in loops:
        samples = sound.samples
        assert 0.15 < np.abs(samples).max() < 0.96, sound
        nearby = np.abs(np.diff(np.concatenate([samples[-200:], samples[:200]]), axis=0))
        assert nearby[199].max() <= 1.2 * np.delete(nearby, 199, axis=0).max(), sound


def test_the_layers_of_a_track_stay_in_step(run):
    for track in run.world.catalog(TrackDef):
        lengths = [len(layer.sound.samples) for layer in track.layers]
        assert [max(lengths) % length for length in lengths] == [0, 0, 0], track.name
