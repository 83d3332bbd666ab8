import numpy as np
import pytest

from ecs.draw import Canvas, Emitter


def drawn(emitter):
    canvas = Canvas((200, 200))
    emitter.draw(canvas, 0, 0)
    return canvas


@pytest.mark.parametrize("slices", [[0.7], [0.1] * 7, [1 / 60] * 42, [0.3, 0, 0.4]])
def test_any_slices_show_the_picture_of_a_hold(block, picture, slices):
    played, held = (Emitter(block(4, 2), rate=50, burst=9, speed_spread=30) for _ in range(2))
    for dt in slices:
        played.advance(dt)
    held.hold(0.7)
    expected = picture(drawn(held)).colors
    assert expected.any()
    assert (picture(drawn(played)).colors == expected).all()


def test_a_hold_lasts_until_released(block):
    emitter = Emitter(block())
    emitter.hold(2)
    emitter.advance(1)
    assert emitter.age == 2
    emitter.hold(None)
    emitter.advance(1)
    assert emitter.age == 3


def test_a_burst_ends_and_a_stream_stays_level(block):
    assert len(drawn(Emitter(block(), burst=12, age=0.5)).items()[0].x) == 12
    assert drawn(Emitter(block(), burst=12, age=1)).items() == []
    assert len(drawn(Emitter(block(), rate=20, age=1e6 + 0.01)).items()[0].x) == 20


def test_particles_fill_their_spreads(block):
    emitter = Emitter(block(), burst=500, angle=1, spread=0.5, speed_spread=20, age=0.5)
    [sprites] = drawn(emitter).items()
    offset = sprites.x - 100 + 1j * (sprites.y - 100)
    assert np.percentile(np.angle(offset), [0, 100]) == pytest.approx([0.75, 1.25], abs=0.01)
    assert np.percentile(abs(offset), [0, 100]) == pytest.approx([40, 60], abs=0.5)


def test_seeds_differ(block):
    a, b = (drawn(Emitter(block(), burst=5, age=0.5, seed=seed)).items()[0] for seed in (0, -1))
    assert (a.x != b.x).all()
