"""Seams, flips, anchors and pixel art, in every way of rendering."""

import math
from itertools import product

import numpy as np
import pytest

from ecs.draw import Camera, Canvas, Image
from tests.virtual_display import software_picture

QUARTER = math.pi / 2
PIXELS = np.random.default_rng(0).integers(256, size=(4, 6, 4), dtype=np.uint8) | np.uint8(
    [0, 0, 0, 255]
)
ART = PIXELS[..., :3].transpose(1, 0, 2)  # by x, then y, as a picture is


@pytest.fixture(params=["pygame", "numba", "gpu"])
def render(request, monkeypatch):
    if request.param == "numba":
        pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", str(int(request.param == "numba")))
    draw = request.getfixturevalue("drawn") if request.param == "gpu" else software_picture
    return lambda canvas, magnify=1: draw(canvas, tuple(round(n * magnify) for n in canvas.size))


def seen_from(camera, *, pixel_art=False, size=(48, 32)):
    canvas = Canvas(size, pixel_art=pixel_art)
    canvas.begin_scene(camera)
    return canvas


def enlarged(picture, times):
    return picture.repeat(times, 0).repeat(times, 1)


def corner(picture):
    return tuple(int(each.min()) for each in picture.any(2).nonzero())


@pytest.mark.parametrize(("sharp", "pixel_art"), [(False, False), (True, False), (None, True)])
def test_translucent_tiles_neither_part_nor_overlap(render, sharp, pixel_art):
    random = np.random.default_rng(1)
    tiles = [
        Image("tile", np.full((*shape, 4), 255, np.uint8), sharp=sharp)
        for shape in ((5, 8), (8, 5))
    ]
    x, y = (each.ravel() for each in np.meshgrid(np.arange(-8, 9) * 8.0, np.arange(-9, 10) * 5.0))
    for case in range(24):
        at = random.uniform(-3, 3, 2) if case % 2 else random.integers(-6, 6, 2) / 2
        camera = Camera(*at, random.choice([0.5, 0.77, 1, 1.25, 2, 3.1]))
        canvas, turns = seen_from(camera, pixel_art=pixel_art), random.integers(-4, 8, len(x))
        flip_x, flip_y = random.random((2, len(x))) < 0.5
        looks = {"flip_x": flip_x, "flip_y": flip_y, "angle": np.float32(turns * QUARTER)}
        # In several calls, large and small, since each size of batch has its own code.
        for rows in np.split(random.permutation(len(x)), [1, 4, 16]):
            chosen = {name: values[rows] for name, values in looks.items()}
            canvas.sprites(tiles, turns[rows] % 2, x[rows], y[rows], opacity=0.5, **chosen)
        picture = render(canvas, random.choice([0.75, 1, 1.0625, 2.5, 3]))
        assert 122 <= picture.min() <= picture.max() <= 129, camera


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize(("sharp", "scale"), [(False, 1), (True, 1), (True, 3)])
def test_each_flip_and_quarter_turn_is_exact(render, sharp, scale, count):
    image = Image("art", PIXELS, sharp=sharp)
    for flip_x, flip_y, turns in product([False, True], [False, True], range(4)):
        canvas = seen_from(Camera(0.3, -0.4))
        canvas.sprites(
            [image], 0, [0] * count, 0,
            angle=turns * QUARTER, scale=scale, flip_x=flip_x, flip_y=flip_y,
        )  # fmt: skip
        flipped = ART[:: -1 if flip_x else 1, :: -1 if flip_y else 1]
        art = enlarged(np.rot90(flipped, turns), scale)
        across, down = 24 - art.shape[0] // 2, 16 - art.shape[1] // 2
        assert (render(canvas) == np.pad(art, ((across,) * 2, (down,) * 2, (0, 0)))).all()


@pytest.mark.parametrize("scale", [0.5, 1.5, 1.7, 2.25, 5.3])
def test_both_renderers_pick_the_same_texels_of_a_sharp_image(drawn, scale):
    canvas = seen_from(Camera(0.2, 0.5))
    canvas.sprite(Image("art", PIXELS, sharp=True), 0, 0, scale=scale, flip_x=True, angle=QUARTER)
    assert (drawn(canvas) == software_picture(canvas)).all()


@pytest.mark.parametrize("angle", [0, QUARTER, 0.3])
def test_a_giant_flips_and_turns_as_a_small_one_does(render, angle):
    def around_the_anchor(scale):
        canvas = seen_from(Camera())
        canvas.sprite(
            Image("art", PIXELS, sharp=True), 0, 0,
            scale=scale, angle=angle, flip_x=True, anchor_x=1 / 6, anchor_y=0.25,
        )  # fmt: skip
        return render(canvas)[np.ix_([19, 28], [11, 20])].reshape(4, 3).tolist()

    assert around_the_anchor(1000) == around_the_anchor(12)
    assert sorted(around_the_anchor(1000)) == sorted(ART[:2, :2].reshape(4, 3).tolist())


@pytest.mark.parametrize("angle", np.arange(1, 16, 2) * math.tau / 16)
def test_a_tilted_sharp_image_has_only_its_own_colours_about_its_centre(render, angle):
    canvas = seen_from(Camera())
    canvas.sprite(Image("art", PIXELS, sharp=True), 0, 0, scale=4, angle=angle)
    picture = render(canvas)
    colors = {*map(tuple, picture.reshape(-1, 3).tolist())}
    assert colors == {(0, 0, 0), *map(tuple, ART.reshape(-1, 3).tolist())}
    assert np.mean(picture.any(2).nonzero(), axis=1) + 0.5 == pytest.approx((24, 16), abs=1)


@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ({}, (24, 12)),
        ({"flip_x": True}, (18, 12)),
        ({"flip_y": True}, (24, 16)),
        ({"angle": QUARTER}, (24, 16)),
        ({"angle": QUARTER, "flip_x": True}, (24, 10)),
        ({"scale": 2}, (24, 8)),
    ],
)
def test_a_sprite_flips_turns_and_grows_about_its_anchor(render, look, expected):
    canvas = seen_from(Camera())
    canvas.sprite(Image("art", PIXELS), 0, 0, anchor_x=0, anchor_y=1, **look)
    assert corner(render(canvas)) == expected


def test_pixel_art_in_a_window_is_the_canvas_with_each_pixel_enlarged(render):
    canvas, random = seen_from(Camera(0.37, 1.61), pixel_art=True), np.random.default_rng(2)
    images = [Image("even", PIXELS), Image("odd", PIXELS[:3, :5])]
    canvas.rect(-20.3, -9.9, 11.4, 0.2, color=0x808080)
    canvas.sprites(images, np.arange(30) % 2, *random.uniform(-20, 20, (2, 30)))
    canvas.sprite(images[1], 3.3, 4.4, angle=QUARTER)
    assert (render(canvas, 3) == enlarged(render(canvas), 3)).all()


def test_an_image_may_stay_smooth_in_pixel_art(render):
    canvas = seen_from(Camera(), pixel_art=True)
    canvas.sprite(Image("portrait", PIXELS, sharp=False), 0, 0)
    assert len(np.unique(render(canvas, 4).reshape(-1, 3), axis=0)) > 100
