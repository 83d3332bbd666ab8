import math

import numpy as np
import pygame
import pytest

from ecs.draw import Blend, Camera, Image
from ecs.draw.software import SoftwareRenderer, save_screenshot


@pytest.mark.parametrize(
    ("blend", "expected"), [(Blend.NORMAL, (125, 75, 100)), (Blend.ADD, (150, 100, 125))]
)
def test_blends_respect_alpha_and_opacity(canvas, block, picture, blend, expected):
    canvas.background = 0x646464
    canvas.sprite(block(rgba=(200, 0, 100, 128)), 50, 50, opacity=0.5, blend=blend)
    assert picture(canvas).rgb[50, 50] == pytest.approx(expected, abs=2)


def test_tint_multiplies(canvas, block, picture):
    canvas.sprite(block(rgba=(255, 128, 200, 255)), 50, 50, tint=0x428000)
    assert picture(canvas).rgb[50, 50] == pytest.approx((0x42, 64, 0), abs=1)


def test_a_batch_keeps_its_order_and_its_images_apart(canvas, block, picture):
    images = [block(rgba=(0, 0, 255, 255)), block(rgba=(255, 0, 0, 255))]
    canvas.sprites(images, [0, 1, 1, 0], [20, 20, 60, 60], 50)
    assert picture(canvas).colors[[20, 60], 50].tolist() == [0xFF0000, 0x0000FF]


@pytest.mark.parametrize("angle", np.arange(-8, 16) * math.tau / 16)
def test_sprites_turn_clockwise_about_their_centre(canvas, picture, angle):
    pixels = np.zeros((40, 40, 4), np.uint8)
    pixels[18:22, 33:37] = 255
    canvas.sprite(Image("nose", pixels), 50, 50, angle=angle)
    expected = 50 + 15 * math.cos(angle), 50 + 15 * math.sin(angle)
    assert picture(canvas).centre == pytest.approx(expected, abs=0.6)


def test_clear_pixels_leave_no_fringe(canvas, picture):
    pixels = np.zeros((20, 20, 4), np.uint8)
    pixels[5:15, 5:15] = 255
    canvas.background = 0xFFFFFF
    canvas.sprite(Image("white", pixels), 50, 50, angle=0.4, scale=1.7)
    assert picture(canvas).rgb.min() >= 252


def test_dense_art_is_crisp_on_a_large_surface(canvas, picture):
    pixels = np.full((20, 20, 4), 255, np.uint8)
    pixels[:, ::2, :3] = 0
    canvas.sprite(Image("stripes", pixels, density=2), 50, 50)
    assert picture(canvas, 2).colors[90:110, 100].tolist() == [0, 0xFFFFFF] * 10


def test_a_giant_sprite_draws_its_visible_part_in_order(canvas, block, picture):
    canvas.sprites(
        [block()], 0, [20, -499_950, 30], 50, scale=[1, 1e5, 1], tint=[0xFF, 0xFF0000, 0xFF]
    )
    assert picture(canvas).colors[[20, 30, 49, 51], 50].tolist() == [0xFF0000, 0xFF, 0xFF0000, 0]


def test_the_cache_is_bounded_and_never_changes_the_picture(canvas, block, picture):
    renderer, image, rng = SoftwareRenderer(cache_bytes=50_000), block(), np.random.default_rng(0)
    for frame in range(5):
        x, y, angle = rng.uniform(-50, 50, (3, 100))
        canvas.clear()
        canvas.sprites([image], 0, x, y, angle=angle, tint=rng.integers(0, 1 << 24, 100))
        canvas.text(f"frame {frame}", 0, 0)
        assert (picture(canvas, renderer=renderer).colors == picture(canvas).colors).all()
        assert 0 < renderer._cache.weight <= 50_000


def test_similar_sprites_share_variants(canvas, block, picture):
    renderer, jitter = SoftwareRenderer(), np.linspace(0, 0.005, 1000)
    canvas.sprites([block()], 0, 50, 50, angle=jitter, scale=1 + jitter, opacity=1 - jitter)
    picture(canvas, renderer=renderer)
    assert 0 < renderer._cache.weight < 5000


def test_a_subsurface_is_drawn_on_and_its_bars_are_not(canvas, block):
    window = pygame.Surface((140, 100), depth=32)
    canvas.sprite(block(), 0, 50)
    canvas.circle(100, 50, 20, opacity=0.5)
    SoftwareRenderer().render(canvas, window.subsurface(20, 0, 100, 100))
    lit = pygame.surfarray.array3d(window)[:, 50].any(1).nonzero()[0]
    assert (lit.min(), lit.max()) == (20, 119)


def test_a_screenshot_loads_back_as_an_image(canvas, tmp_path):
    canvas.rect(10, 20, 1, 1, color=0x123456)
    save_screenshot(canvas, tmp_path / "shot.png")
    assert Image.load("shot", tmp_path / "shot.png").pixels[20, 10].tolist() == [18, 52, 86, 255]


def test_scenes_that_preload_different_images_have_each_prepared_once(
    canvas, block, picture, monkeypatch
):
    prepared, renderer = [], SoftwareRenderer()
    monkeypatch.setattr(
        "ecs.draw.software.renderer.preload", lambda *given: prepared.append(given[:3])
    )
    ship, button, newcomer = block(), block(), block()
    for in_the_world in ([None, ship], [None, ship], [None, ship, newcomer]):
        canvas.clear()
        for zoom, images in (3, in_the_world), (1, [button]):
            canvas.begin_scene(Camera(zoom=zoom))
            canvas.preload(images)
        picture(canvas, 2, renderer)
    assert prepared == [(ship, 3, 2), (button, 1, 2), (newcomer, 3, 2)]


def test_a_preloaded_image_is_ready_when_it_is_first_drawn(canvas, block, picture):
    image, renderer = block(), SoftwareRenderer()
    canvas.preload([image])
    picture(canvas, 2, renderer)
    weight = renderer._cache.weight
    canvas.sprite(image, 50, 50)
    assert picture(canvas, 2, renderer).box == (90, 90, 110, 110)
    assert renderer._cache.weight == weight
