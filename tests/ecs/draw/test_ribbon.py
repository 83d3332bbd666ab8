import numpy as np
import pytest

from ecs.draw import Ribbon


def test_it_reaches_back_for_its_life_and_tapers(canvas, block):
    ribbon = Ribbon(life=0.5)
    for x in range(101):
        ribbon.follow(x, 50, dt=0.01)
    ribbon.draw(canvas, block())
    (drawn,) = canvas.items()
    assert (drawn.x[0], drawn.x[-1]) == (100, pytest.approx(50, abs=1.5))
    assert (np.diff(drawn.opacity) < 0).all()
    assert (np.diff(drawn.scale) < 0).all()


@pytest.mark.parametrize("fps", [60, 1000])
def test_its_length_does_not_depend_on_the_frame_rate(canvas, block, fps):
    ribbon = Ribbon(life=5)
    for frame in range(10 * fps + 1):
        ribbon.follow(10 * frame / fps, 50, dt=1 / fps)
    ribbon.draw(canvas, block(), scale=0.01)
    (drawn,) = canvas.items()
    assert max(len(ribbon), len(drawn.x)) <= 256
    assert (drawn.x.min(), drawn.x.max()) == (pytest.approx(50, abs=0.5), 100)


def test_stopped_time_adds_nothing_and_a_teleport_cuts_it(canvas, block):
    ribbon = Ribbon(life=1, longest_move=20)
    for x, dt in (0, 0.1), (10, 0.1), (10, 0), (10, 0):
        ribbon.follow(x, 50, dt)
    assert len(ribbon) == 2
    ribbon.follow(90, 50, 0.1)
    ribbon.draw(canvas, block())
    assert canvas.items() == []


def test_bad_times_are_named():
    with pytest.raises(ValueError, match="life"):
        Ribbon(0)
    with pytest.raises(ValueError, match="dt"):
        Ribbon(1).follow(0, 0, -1)
