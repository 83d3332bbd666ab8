import numpy as np
import pytest


def test_a_light_restores_its_own_colour_and_higher_layers_stay_bright(canvas, picture):
    canvas.background = 0xFFFFFF
    canvas.lights(0x404040, [20, 900], 50, radius=15, color=0x00FF00)
    canvas.rect(90, 90, 10, 10, layer=1)
    rgb = picture(canvas).rgb
    assert rgb[20, 50] == pytest.approx([0x40, 0xFF, 0x40], abs=2)
    assert rgb[80, 50] == pytest.approx([0x40] * 3, abs=2)
    assert rgb[95, 95].tolist() == [0xFF] * 3


def test_only_what_is_bright_blooms(canvas, picture):
    canvas.rect(10, 40, 20, 20, color=0xFF0000)
    canvas.rect(70, 40, 20, 20, color=0x300000)
    canvas.bloom(1, threshold=0.25)
    rgb = picture(canvas, magnify=8).rgb
    assert rgb[30 * 8 + 2, 400, 0] > 30
    assert (rgb[70 * 8 - 2, 400, 0], rgb[..., 1:].max()) == (0, 0)


def test_a_vignette_darkens_toward_the_corners(canvas, picture):
    canvas.background = 0xFFFFFF
    canvas.vignette(0x800000)
    rgb = picture(canvas).rgb
    assert rgb[50, 50] == pytest.approx([255] * 3, abs=2)
    assert rgb[0, 0] == pytest.approx([128, 0, 0], abs=2)
    assert (np.diff(rgb[:45, 50, 1]) >= -1).all()


@pytest.mark.parametrize(
    "ys", [[20] * 5, [20, 20, 40, 20, 20], [20, 20, 20, 60, 60], [10, 30] * 2 + [50]]
)
def test_a_hairline_is_unbroken_and_passes_through_its_points(canvas, picture, ys):
    canvas.background = 0x000010
    points = list(zip(range(10, 100, 20), ys, strict=True))
    canvas.hairlines([points], color=0x800000)
    rgb = picture(canvas).rgb
    assert all(rgb[x - 1 : x + 2, y - 1 : y + 2, 0].max() > 0x60 for x, y in points)
    assert rgb[10:91, :, 0].max(axis=1).min() > 0x30
    assert (rgb[..., 2] == 0x10).all()


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize(("stretch", "box"), [(2, (30, 45, 70, 55)), (0.1, (45, 30, 55, 70))])
def test_a_stretch_keeps_a_sprites_area_and_is_held_to_double(
    canvas, picture, block, count, stretch, box
):
    canvas.sprites([block(20, 20)], 0, np.full(count, 50), 50, stretch=stretch)
    assert picture(canvas).box == box


def test_an_endless_hairline_is_drawn_where_it_is_seen(canvas, picture):
    canvas.hairlines([[(-1e12, 50), (1e12, 50)]], color=0x800000)
    assert picture(canvas).rgb[:, 50, 0].min() == 0x80


def test_a_vignettes_tint_multiplies_the_whole_picture(canvas, picture):
    canvas.background = 0xC8C8C8
    canvas.vignette(0xFFFFFF, tint=0xFF8040)
    assert np.abs(picture(canvas).rgb - (200, 100, 50)).max() <= 3
