import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.draw.letterbox import Letterbox


@pytest.mark.parametrize(
    ("window", "corner", "size"),
    [
        ((1280, 720), (0, 0), (1280, 720)),
        ((3440, 1440), (440, 0), (2560, 1440)),
        ((640, 640), (0, 140), (640, 360)),
    ],
)
def test_bars_fall_on_the_spare_sides(window, corner, size):
    box = Letterbox.fit((1280, 720), window)
    assert (box.corner, box.size) == (corner, size)


def test_pixels_map_to_the_canvas_and_bars_lie_outside_it():
    box = Letterbox.fit((1280, 720), (640, 640))
    assert box.to_canvas(320, 320) == (640, 360)
    assert box.to_canvas(640, 500) == (1280, 720)
    assert box.to_canvas(0, 130) == (0, -20)


@given(st.integers(1, 8000), st.integers(1, 8000))
def test_the_picture_fills_one_side_of_any_window_and_overflows_neither(width, height):
    box = Letterbox.fit((1280, 720), (width, height))
    assert box.size[0] == width or box.size[1] == height
    assert min(box.corner) >= 0
    assert min(box.size) >= 1


@pytest.mark.parametrize(
    ("window", "corner", "size"),
    [
        ((1366, 768), (43, 24), (1280, 720)),
        ((639, 400), (159, 110), (320, 180)),
        ((160, 90), (0, 0), (160, 90)),
    ],
)
def test_a_whole_scale_is_the_largest_that_fits_if_any_does(window, corner, size):
    box = Letterbox.fit((320, 180), window, whole=True)
    assert (box.corner, box.size) == (corner, size)
