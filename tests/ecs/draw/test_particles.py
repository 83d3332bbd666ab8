import math

import pytest

from ecs.draw import ParticlePool


def drawn_x(pool, canvas):
    pool.draw(canvas)
    return canvas.items()[-1].x.tolist()


def test_a_particle_flies_grows_fades_and_dies(canvas, block, picture):
    pool = ParticlePool(4, block())
    pool.emit(20, 50, vx=40, life=1, end_scale=3, tint=0xFF0000)
    pool.advance(0.5)
    pool.draw(canvas)
    frame = picture(canvas)
    assert frame.centre == (40, 50)
    assert (frame.colors > 0).sum() == 400
    assert frame.rgb[40, 50] == pytest.approx((128, 0, 0), abs=1)
    pool.advance(0.5)
    assert len(pool) == 0


def test_a_full_pool_drops_the_oldest(canvas, block):
    pool = ParticlePool(3, block())
    pool.emit([1, 2], 0)
    pool.emit([3, 4], 0)
    pool.emit([], [])
    assert drawn_x(pool, canvas) == [2, 3, 4]
    pool.emit(range(10), 0)
    assert drawn_x(pool, canvas) == [7, 8, 9]


def test_dead_particles_make_room_before_live_ones_are_dropped(canvas, block):
    pool = ParticlePool(3, block())
    pool.emit([1, 2, 3], 0, life=[9, 1, 9])
    pool.advance(2)
    pool.emit(4, 0)
    assert drawn_x(pool, canvas) == [1, 3, 4]


@pytest.mark.parametrize("slices", [1, 60])
def test_drag_does_not_depend_on_the_frame_rate(canvas, block, slices):
    pool = ParticlePool(1, block(), drag=2)
    pool.emit(0, 0, vx=100, life=2)
    for _ in range(slices):
        pool.advance(1 / slices)
    assert drawn_x(pool, canvas) == pytest.approx([50 * (1 - math.exp(-2))])


def test_a_refused_emit_loses_nothing(canvas, block):
    pool = ParticlePool(2, block())
    pool.emit([1, 2], 0)
    with pytest.raises(ValueError, match="life"):
        pool.emit(3, 0, life=0)
    assert drawn_x(pool, canvas) == [1, 2]


def test_a_particle_turns_by_its_spin(canvas, block):
    pool = ParticlePool(4, block())
    pool.emit(50, 50, angle=1, spin=-2, life=1)
    pool.advance(0.25)
    pool.draw(canvas)
    assert canvas.items()[0].angle.tolist() == [0.5]
