import math
import subprocess
import sys

import numpy as np
import pytest

from ecs.draw import Blend, Camera, Canvas, Font

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF


def test_recording_loads_no_pygame_numba_or_moderngl():
    program = (
        "import sys, ecs.draw; canvas = ecs.draw.Canvas(); canvas.text('a', 0, 0);"
        "canvas.circle(0, 0, 1); sys.exit(len({'pygame', 'numba', 'moderngl'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_order_is_scene_then_space_then_layer_then_call(canvas):
    canvas.rect(0, 0, 9, 9, color=5, screen=True, layer=-8)
    canvas.rect(0, 0, 9, 9, color=4, screen=True, layer=-9)
    canvas.rect(0, 0, 9, 9, color=3, layer=7)
    canvas.circle(0, 0, 9, color=1)
    canvas.text("a", 0, 0, color=2)
    canvas.begin_scene(Camera(), 1.0)
    canvas.rect(0, 0, 9, 9, color=6, layer=-99)
    assert [item.color for item in canvas.items()] == [1, 2, 3, 4, 5, 6]


def test_the_layers_of_one_batch_interleave_with_other_calls(canvas, block, picture):
    canvas.sprites([block()], 0, [20, 20, 60], 50, tint=[RED, GREEN, GREEN], layer=[2, 0, 0])
    canvas.rect(0, 0, 100, 100, color=BLUE, layer=1)
    assert picture(canvas).colors[[20, 60], 50].tolist() == [RED, BLUE]


def test_blend_may_be_an_array(canvas, block, picture):
    canvas.background = BLUE
    canvas.sprites([block()], 0, [20, 60], 50, tint=RED, blend=[Blend.ADD, Blend.NORMAL])
    assert picture(canvas).colors[[20, 60], 50].tolist() == [RED | BLUE, RED]


def test_only_what_can_show_is_kept(canvas, block, picture):
    canvas.sprites([block(), None], [0, 0, 0, 1, 0], [-500, -4, 500, math.nan, 500], 50)
    canvas.sprites([block()], 0, 50, 50, opacity=[0, 1, -1], scale=[1, 0, -1])
    canvas.sprites([], [], [], [])
    canvas.rect(200, 0, 5, 5)
    canvas.circle(0, -50, 5)
    canvas.line(-9, 0, -9, 50)
    [kept] = canvas.items()
    assert kept.x.tolist() == [-4]
    assert picture(canvas).box == (0, 45, 1, 55)


def test_culling_allows_for_scale_and_zoom(canvas, block, picture):
    canvas.camera.zoom = 0.5
    canvas.sprite(block(), -68, 50, scale=4)
    assert picture(canvas).box == (0, 40, 1, 60)


def test_arrays_are_copied(canvas, block, picture):
    images, x, tint = [block()], np.array([20.0]), np.array([RED])
    canvas.sprites(images, 0, x, 50, tint=tint)
    images[0], x[0], tint[0] = None, 80, BLUE
    assert picture(canvas).colors[20, 50] == RED


@pytest.mark.parametrize(("alpha", "centre"), [(0, (20, 10)), (0.25, (30, 30)), (1, (60, 90))])
def test_positions_are_interpolated(canvas, block, picture, alpha, centre):
    canvas.alpha = alpha
    canvas.sprites([block()], 0, [60], [90], previous=([20], [10], [0]))
    assert picture(canvas).centre == centre


def test_culling_uses_the_interpolated_place(canvas, block, picture):
    canvas.alpha = 0.5
    canvas.sprite(block(), 300, 50, previous=(-200, 50, 0))
    assert picture(canvas).centre == (50, 50)


def test_angles_turn_the_short_way(canvas, block, picture):
    canvas.alpha = 0.5
    canvas.sprite(block(40, 4), 50, 50, angle=math.tau * 3 / 4, previous=(50, 50, 0))
    lit = picture(canvas).colors > 0
    assert lit[60, 40]
    assert math.cos(canvas.items()[0].angle[0]) == pytest.approx(math.sqrt(0.5))


@pytest.mark.parametrize("previous", [(math.nan,) * 3, (math.nan, 0, 2), (0, math.nan, 2)])
def test_a_spawn_or_teleport_is_never_drawn_between(canvas, block, picture, previous):
    canvas.alpha = 0.5
    canvas.sprite(block(), 70, 30, previous=previous)
    assert picture(canvas).box == (65, 25, 75, 35)


def test_the_camera_is_read_at_each_call_and_ignored_on_screen(canvas, block, picture):
    canvas.camera.x, canvas.camera.zoom = 1000, 2
    canvas.sprite(block(), 1010, 40)
    canvas.camera.x = 0
    assert picture(canvas).box == (60, 20, 80, 40)
    canvas.sprite(block(), 5, 95, screen=True)
    assert picture(canvas).box == (0, 20, 80, 100)


def test_to_world_undoes_to_screen():
    camera = Camera(10, 20, zoom=2)
    assert camera.to_screen(15, 20, (200, 100)) == (110, 50)
    assert camera.to_world(110, 50, (200, 100)) == (15, 20)


def test_invert_lasts_one_frame(canvas, picture):
    canvas.invert()
    canvas.rect(0, 0, 10, 10, color=0x102030)
    assert picture(canvas).colors[[5, 50], 5].tolist() == [0xEFDFCF, 0xFFFFFF]
    canvas.clear()
    assert not picture(canvas).colors.any()


@pytest.mark.parametrize(
    ("draw", "error", "cause"),
    [
        (lambda c: c.sprites([None], 0, [1, 2], [1, 2, 3]), ValueError, r"x \(2,\), y \(3,\)"),
        (lambda c: c.sprites([None], -1, 0, 0), IndexError, "over 1 images"),
        (lambda c: c.sprites([None], 0.5, 0, 0), TypeError, "index"),
        (lambda c: c.sprite(None, 0, 0, tint=0xFF000000), ValueError, "tint"),
        (lambda c: c.rect(0, 0, 1, 1, color=(1, 2, 300)), ValueError, "color"),
        (lambda c: c.circle(0, 0, math.nan), ValueError, "radius"),
        (lambda c: c.polygon([1, 2, 3]), ValueError, "points"),
        (lambda c: c.text("a", 0, 0, anchor="middle"), ValueError, "midtop"),
    ],
)
def test_bad_arguments_are_named(canvas, draw, error, cause):
    with pytest.raises(error, match=cause):
        draw(canvas)


def test_layers_of_any_size_keep_their_order(canvas, block):
    canvas.sprites([block()], 0, [1, 2, 3, 4], 50, layer=[2**16, 0, -(2**40), 0])
    assert [item.x.tolist() for item in canvas.items()] == [[3], [2, 4], [1]]


def test_every_column_is_copied_and_has_a_row_for_each_sprite(canvas, block):
    index, ones = np.zeros(2, np.int64), np.ones(2)
    looks = dict.fromkeys(("angle", "scale", "stretch", "opacity"), ones)
    canvas.sprites([block()], index, ones, ones, tint=index, **looks)
    canvas.sprites([block()], 0, 1, 1, tint=0, angle=1, layer=index)
    index[:], ones[:] = 7, 7
    for item in canvas.items():
        assert np.array(item[2:-1]).T.tolist() == [[0, 1, 1, 1, 1, 0, 1, 1, 0, 0]] * 2


@pytest.mark.parametrize("stretch", [2, 1.6, 9, [1, 1.6]])
@pytest.mark.parametrize("is_across", [False, True])
def test_a_sprite_that_only_its_stretch_brings_into_view_is_drawn(
    canvas, block, picture, stretch, is_across
):
    image, stretch = (block(4, 60), 1 / np.array(stretch)) if is_across else (block(60, 4), stretch)
    canvas.sprites([image], 0, -40, 50, stretch=stretch, angle=is_across * math.pi / 2)
    assert picture(canvas).rgb[2, 50].min() > 250


def test_in_pixel_art_rectangles_and_text_snap_and_the_font_is_the_pixel_one():
    canvas = Canvas((100, 100), pixel_art=True)
    canvas.rect(0.4, 1.6, 10.2, 0.1, screen=True)
    canvas.text("a", 0.4, 1.6, screen=True)
    rect, text = canvas.items()
    assert (rect[:4], text.x, text.y, text.font) == ((0, 2, 11, 1), 0, 2, Font.pixel())
