import gc
import weakref
from contextlib import closing

import numpy as np
import pytest

from ecs.draw import Camera, Image
from ecs.draw.gpu import GpuRenderer, text, texture_atlas
from tests.virtual_display import software_picture


@pytest.fixture
def cramped(context):
    """A renderer whose atlas holds four images of 30 by 30."""
    with closing(GpuRenderer(context, largest_atlas=64)) as renderer:
        yield renderer


def noise(seed, side=30):
    pixels = np.random.default_rng(seed).integers(256, size=(side, side, 4), dtype=np.uint8)
    pixels[..., 3] = 255
    return Image(f"noise {seed}", pixels)


def restart(canvas):
    canvas.clear()
    canvas.begin_scene(Camera(50, 50))


def nine(canvas):
    rows = np.arange(9)
    canvas.sprites([noise(seed) for seed in rows], rows, 25 + rows % 3 * 25, 25 + rows // 3 * 25)


def test_what_is_preloaded_is_uploaded_at_once_and_a_reloaded_image_alone(canvas, renderer, drawn):
    kept, old, new = noise(1), noise(2), noise(3)
    uploads = []
    for image in (old, old, new):
        restart(canvas)
        canvas.preload([kept, image])
        canvas.sprite(image, 50, 50)
        assert (drawn(canvas) == software_picture(canvas)).all()
        uploads.append(renderer._stats.new_images)
    assert uploads == [2, 0, 1]


def test_any_other_image_is_uploaded_when_it_is_first_drawn(canvas, renderer, drawn):
    images, uploads = [None, noise(1), noise(2), noise(3)], []
    for index in (1, 1, 3):
        restart(canvas)
        canvas.sprites(images, index, 50, 50)
        assert (drawn(canvas) == software_picture(canvas)).all()
        uploads.append(renderer._stats.new_images)
    assert uploads == [1, 0, 1]


def test_an_enlarged_image_takes_nothing_from_its_neighbours(canvas, block, cramped, drawn):
    red, green = block(8, 8, (255, 0, 0, 255)), [block(8, 8, (0, 255, 0, 255)) for _ in range(40)]
    canvas.preload([*green[:20], red, *green[20:]])
    canvas.sprite(red, 50, 50, scale=7.3, angle=0.4)
    assert drawn(canvas, by=cramped).max(axis=(0, 1)).tolist() == [255, 0, 0]


def test_a_full_atlas_starts_over_and_lets_go_of_its_images(canvas, cramped, drawn):
    held = weakref.WeakSet()
    for seed in range(12):
        restart(canvas)
        held.add(image := noise(seed))
        canvas.sprite(image, 50, 50)
        assert (
            drawn(canvas, by=cramped)[35:65, 35:65] == image.pixels[..., :3].swapaxes(0, 1)
        ).all()
    gc.collect()
    assert len(held) == 4


def test_a_frame_with_more_art_than_fits_is_drawn_in_parts(canvas, cramped, drawn):
    canvas.rect(0, 0, 100, 100, color=0x808080)
    canvas.lights(0x404040, 50, 50, 90)
    nine(canvas)
    canvas.text("ABCDEFGHIJK", -90, 20, size=40)
    canvas.bloom()
    assert (drawn(canvas, by=cramped) == drawn(canvas)).all()
    assert cramped._stats.uploads > 2


def test_an_atlas_that_keeps_filling_grows(canvas, context, drawn, monkeypatch):
    monkeypatch.setattr(texture_atlas, "_FIRST_SIDE", 32)
    nine(canvas)
    with closing(GpuRenderer(context, largest_atlas=128)) as growing:
        for _ in range(4):
            assert (drawn(canvas, by=growing) == software_picture(canvas)).all()
        assert growing._stats == (2, 1, 0)


def test_an_image_larger_than_any_atlas_is_reduced_but_keeps_its_size(
    canvas, block, cramped, drawn
):
    canvas.sprite(block(160, 80, density=2), 50, 50)
    assert abs(drawn(canvas, by=cramped) - software_picture(canvas)).max() <= 3


def test_a_changing_number_uploads_each_digit_once(canvas, cramped, drawn):
    uploads = 0
    for number in range(0, 3000, 97):
        restart(canvas)
        canvas.text(str(number), 10, 10, size=12)
        drawn(canvas, by=cramped)
        uploads += cramped._stats.new_images
    assert uploads == 10


def test_text_of_ever_new_sizes_takes_bounded_memory(canvas, context, drawn, monkeypatch):
    def letters_in_memory():
        gc.collect()
        return sum(type(each) is Image and each.name == "glyph" for each in gc.get_objects())

    before = letters_in_memory()
    monkeypatch.setattr(text, "_CACHE_BYTES", 20_000)
    with closing(GpuRenderer(context, largest_atlas=128)) as renderer:
        for size in range(20, 90):
            restart(canvas)
            canvas.text("§", 10, 0, size=size)
            picture = drawn(canvas, by=renderer)
        assert abs(picture - software_picture(canvas)).max() <= 1
        assert 0 < letters_in_memory() - before < 10
