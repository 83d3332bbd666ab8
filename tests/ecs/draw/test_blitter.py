"""numba's blitter leaves exactly the bytes that pygame's does."""

import numpy as np
import pygame
import pytest

from ecs.draw import Blend, Canvas, Image
from ecs.draw.blitter import sprite_keys
from ecs.draw.items import columns_of
from ecs.draw.software import SoftwareRenderer

SIZE = 96, 64


@pytest.fixture
def both_ways(monkeypatch):
    """Draws a canvas with numba and without, each on a new target, and returns their bytes."""
    pytest.importorskip("numba")

    def draw(canvas, new_target=lambda: pygame.Surface(SIZE, depth=32), **options):
        for use_numba in "1", "0":
            monkeypatch.setenv("HITSTOP_NUMBA", use_numba)
            target = new_target()
            SoftwareRenderer(**options).render(canvas, target)
            yield np.frombuffer(target.get_abs_parent().get_buffer().raw, np.uint8)

    return draw


def noise(random, width, height):
    pixels = random.integers(256, size=(height, width, 4), dtype=np.uint8)
    if random.random() < 0.3:
        pixels = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))  # so that it is not fitted to pixels
    return Image("noise", pixels, sharp=(None, True, False)[random.integers(3)])


def scattered(seed, count, spread=0.6):
    """Sprites of every look, over all four edges. Each way to vary is left out half of the time."""
    random, canvas = np.random.default_rng(seed), Canvas(SIZE, 0x306090, pixel_art=seed % 5 == 4)
    images = [noise(random, *random.integers(1, 24, 2)) for _ in range(5)]
    variety = {
        "angle": random.integers(-9, 9, count) * random.choice([np.pi / 2, 1.1], count),
        "flip_x": random.random(count) < 0.5,
        "flip_y": random.random(count) < 0.5,
        "anchor_x": random.random(count),
        "order": random.random(count),
        "scale": random.uniform(0.05, 3, count),
        "stretch": random.uniform(0.4, 2.2, count),
        "tint": random.integers(1 << 24, size=count),
        "opacity": random.uniform(0, 1.2, count),
        "blend": random.integers(2, size=count),
    }
    chosen = {name: values for name, values in variety.items() if random.random() < 0.5}
    x, y = (random.uniform(-spread, spread, count) * side for side in SIZE)
    canvas.sprites(images, random.integers(5, size=count), x, y, **chosen)
    return canvas


@pytest.mark.parametrize("seed", range(30))
def test_any_batch_gives_the_same_bytes(both_ways, seed):
    canvas, magnify = scattered(seed, count=(9, 60, 300)[seed % 3]), (1, 1.5)[seed % 2]
    size = [side * magnify for side in SIZE]
    ours, pygames = both_ways(canvas, lambda: pygame.Surface(size, depth=32))
    assert len(np.unique(ours)) > 20
    np.testing.assert_array_equal(ours, pygames)


@pytest.mark.parametrize("blend", Blend)
def test_a_sprite_is_cut_alike_at_every_depth_past_every_edge(both_ways, blend):
    image, canvas = noise(np.random.default_rng(0), 21, 21), Canvas(SIZE)
    depth, along = np.arange(-12, 13, 0.5), np.linspace(-0.6, 0.6, 50)
    for side in -1, 1:
        canvas.sprites([image], 0, side * (48 + depth), along * 64, blend=blend, opacity=0.3)
        canvas.sprites([image], 0, along * 96, side * (32 + depth), blend=blend, opacity=0.3)
    np.testing.assert_array_equal(*both_ways(canvas))


def clipped():
    surface = pygame.Surface(SIZE, depth=32)
    surface.set_clip(11, 7, 50, 40)
    return surface


TARGETS = {
    "subsurface": lambda: pygame.Surface((121, 90), depth=32).subsurface((13, 9), SIZE),
    "clipped": clipped,
    "with alpha": lambda: pygame.Surface(SIZE, pygame.SRCALPHA),
    "red first": lambda: pygame.Surface(SIZE, 0, 32, (0xFF, 0xFF00, 0xFF0000, 0)),
    "24 bits": lambda: pygame.Surface(SIZE, depth=24),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(3))
def test_any_target_gives_the_same_bytes_inside_and_around_it(both_ways, target, seed):
    np.testing.assert_array_equal(*both_ways(scattered(seed, 200), TARGETS[target]))


def test_variants_outlive_a_cache_too_small_for_one_batch(both_ways):
    canvas, random = Canvas(SIZE), np.random.default_rng(0)
    x, y, angle = random.uniform(-40, 40, (3, 200))
    canvas.sprites([noise(random, 20, 12)], 0, x, y, angle=angle)
    np.testing.assert_array_equal(*both_ways(canvas, cache_bytes=3000))


def test_tints_and_fades_take_no_memory_with_numba(canvas, block, picture, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    renderer = SoftwareRenderer()
    canvas.sprites([block()], 0, 50, 50, tint=np.arange(500), opacity=np.linspace(0.1, 1, 500))
    picture(canvas, renderer=renderer)
    assert 0 < renderer._cache.weight < 5000


def test_a_batch_has_the_keys_of_its_sprites_even_on_the_borders_of_a_step(canvas, block):
    random, count = np.random.default_rng(0), 3000
    canvas.sprites(
        [block(1, 1)], 0, 50, 50,
        scale=random.choice([0.2, 1.5, 2.5, 8, 8.5, 9, 16, 17, 511, 512, 513, 2000], count),
        angle=random.choice([np.pi / 32, 1e-20, 1e300], count) * random.integers(-99, 99, count),
        stretch=2 ** (random.integers(-16, 17, count) / 16),
        opacity=random.integers(1, 65, count) / 64,
        tint=random.integers(1 << 24, size=count),
    )  # fmt: skip
    [batch] = canvas.items()
    shapes = map(sprite_keys.shape_key, batch.scale, batch.angle, batch.stretch)
    paints = map(sprite_keys.paint_key, batch.tint, batch.opacity)
    one_by_one = [shape | paint for shape, paint in zip(shapes, paints, strict=True)]
    assert sprite_keys.keys_of(batch, batch.scale).tolist() == one_by_one


@pytest.mark.parametrize("size", [(96, 64), (333, 222), (483, 322)])
@pytest.mark.parametrize("seed", range(3))
def test_full_screen_passes_leave_the_same_colours_frame_after_frame(monkeypatch, size, seed):
    def frames():
        renderer, random = SoftwareRenderer(), np.random.default_rng(seed)
        for step in 3, 200, 1:
            canvas, target = scattered(seed, 30), pygame.Surface(size, pygame.SRCALPHA)
            walks = random.normal(0, step, (5, 9, 2)).cumsum(1) + random.uniform(-50, 50, (5, 1, 2))
            canvas.hairlines(walks, [[(-70, 3.3), (0, 3.5), (70, 3.2)]], color=0x90C0F0)
            canvas.lights(0x405060, *random.uniform(-40, 40, (2, 3)), 30, color=0xFFA050)
            canvas.bloom(1.5)
            canvas.vignette(0x802010)
            renderer.render(canvas, target)
            yield pygame.image.tobytes(target, "RGBA")

    pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    compiled = list(frames())
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    assert [a == b for a, b in zip(compiled, frames(), strict=True)] == [True] * 3


@pytest.mark.parametrize("seed", range(30))
def test_a_batch_is_culled_to_the_same_records(monkeypatch, seed):
    def records(use_numba):
        monkeypatch.setenv("HITSTOP_NUMBA", use_numba)
        items = scattered(seed, 300, spread=1.5).items()
        return [(each.blend, *(column.tobytes() for column in columns_of(each))) for each in items]

    pytest.importorskip("numba")
    assert records("1") == records("0") != []
