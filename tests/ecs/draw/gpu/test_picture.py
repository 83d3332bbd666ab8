"""Each kind of item, as Mesa draws it and as the software renderer does."""

import math
from typing import get_args

import numpy as np
import pygame
import pytest

from ecs.draw import Blend, Camera, Canvas, Image
from ecs.draw.gpu import GpuRenderer
from ecs.draw.items import Item
from tests.virtual_display import rgb, software_picture, worst_patch

ORANGE, TEAL, NAVY = 0xFF8020, 0x20C0A0, 0x102040
# Unlike itself under any turn or flip, and translucent in one corner.
FLAG = Image(
    "flag",
    np.uint8([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 99)]])
    .repeat(12, axis=0)
    .repeat(20, axis=1),
)
FLAG_SURFACE = pygame.image.frombytes(FLAG.pixels.tobytes(), (40, 24), "RGBA")
STAR = [
    (50 + reach * math.sin(turn), 50 - reach * math.cos(turn))
    for turn, reach in zip(np.arange(10) * math.tau / 10, [45, 18] * 5, strict=True)
]
WAVES = np.array([[(x, y + 6 * math.sin(x / 9)) for x in range(0, 101, 5)] for y in (20, 50, 80)])


def over_white(draw):
    return lambda canvas: (canvas.rect(10, 10, 70, 60), draw(canvas))


# What to draw, and by how many levels any 10-pixel square of the two pictures may differ.
CASES = {
    "sprite": (lambda c: c.sprite(FLAG, 40, 30), 8),
    "tinted": (lambda c: c.sprite(FLAG, 50, 50, tint=ORANGE, opacity=0.5), 5),
    "added": (lambda c: c.sprites([FLAG], 0, [40, 50], [40, 50], blend=Blend.ADD), 5),
    "turned": (lambda c: c.sprite(FLAG, 50, 50, angle=math.tau * 801 / 8), 25),
    "stretched": (lambda c: c.sprites([FLAG], 0, 50, 50, stretch=2, angle=math.pi / 2), 6),
    "enlarged": (lambda c: c.sprite(FLAG, 50, 50, scale=2), 15),
    "reduced": (lambda c: c.sprite(FLAG, 50, 50, scale=0.25), 2),
    "dense": (lambda c: c.sprite(Image("fine", FLAG.pixels, 2), 50, 50), 2),
    "surface": (lambda c: c.surface(FLAG_SURFACE, 10, 20), 8),
    "text": (lambda c: c.text("Åj 10\n一", 50, 50, anchor="center", color=TEAL), 1),
    "bold": (lambda c: c.text("Fly, or fall", 5, 5, bold=True, wrap=70, opacity=0.5), 1),
    "long line": (lambda c: c.text("long " * 900, 50, 50, anchor="midtop"), 1),
    "vast text": (lambda c: c.text("l", -120, 50, size=2500, anchor="center"), 40),
    "rect": (lambda c: c.rect(10.3, 20.6, 50, 30, color=ORANGE, opacity=0.5), 2),
    "rounded": (lambda c: c.rect(10, 10, 70, 50, corner=14), 1),
    "frame": (lambda c: c.rect(10, 10, 70, 50, corner=14, width=4, opacity=0.5), 2),
    "vast rect": (lambda c: c.rect(-1e12, 30, 2e12, 1e12), 0),
    "disc": (lambda c: c.circle(50, 50, 30, color=TEAL), 25),
    "ring": (lambda c: c.circle(50, 50, 30, width=5, color=TEAL), 16),
    "vast disc": (lambda c: c.circle(50, 20_050, 20_000, color=TEAL), 3),
    "line": (lambda c: c.line(10, 20, 90, 70, width=4, color=TEAL), 12),
    "vast line": (lambda c: c.line(-1e9, 45, 1e9, 45, width=4, color=TEAL), 3),
    "concave": (lambda c: c.polygon(STAR, color=TEAL), 25),
    "crossed": (lambda c: c.polygon(STAR[::2][::2] + STAR[::2][1::2], color=TEAL), 30),
    "outline": (lambda c: c.polygon(STAR, width=4, color=TEAL, opacity=0.7), 12),
    "hairlines": (lambda c: c.hairlines(WAVES, WAVES[:0], color=TEAL), 5),
    "lights": (over_white(lambda c: c.lights(NAVY, [30, 70], 40, 30, color=[ORANGE, TEAL])), 11),
    "darkness": (over_white(lambda c: c.lights(ORANGE, [], [], [])), 1),
    "bloom": (lambda c: (c.rect(30, 30, 40, 40, color=0x906030), c.bloom(2, threshold=0.3)), 6),
    "vignette": (lambda c: (c.rect(0, 0, 100, 100), c.vignette(ORANGE)), 9),
    "graded": (lambda c: (c.rect(0, 0, 100, 100), c.vignette(0x8080A0, tint=ORANGE)), 9),
    "inverted": (over_white(lambda c: c.invert()), 0),
}


@pytest.mark.parametrize("magnify", [1, 2])
@pytest.mark.parametrize("case", CASES)
def test_it_draws_what_the_software_renderer_draws(canvas, drawn, case, magnify):
    (draw, allowed), size = CASES[case], (100 * magnify, 100 * magnify)
    canvas.background = NAVY
    empty = drawn(canvas, size)
    draw(canvas)
    ours, theirs = drawn(canvas, size), software_picture(canvas, size)
    assert worst_patch(ours, theirs, 10 * magnify) <= allowed
    assert worst_patch(ours, empty, 10 * magnify) > allowed


def test_the_cases_hold_every_kind_of_item(canvas):
    for draw, _ in CASES.values():
        draw(canvas)
    assert set(map(type, canvas.items())) == set(get_args(Item))


def test_an_empty_canvas_is_its_background(drawn):
    assert (drawn(Canvas((8, 4), 0x123456)) == (0x12, 0x34, 0x56)).all()


def test_all_kinds_but_light_share_one_draw_call_and_keep_their_order(canvas, renderer, drawn):
    for layer, case in enumerate(["concave", "text", "added", "rounded", "sprite", "hairlines"]):
        CASES[case][0](canvas)
        canvas.rect(0, 15 * layer, 100, 9, color=ORANGE, opacity=0.6)
    canvas.vignette()
    assert worst_patch(drawn(canvas), software_picture(canvas), 10) < 20
    assert renderer._stats[:2] == (2, 1)  # the other call shows the finished picture


def test_each_lighting_and_bloom_works_on_all_that_came_before_it(canvas, drawn):
    canvas.background = 0xC8C8C8  # 200
    canvas.lights(0x80FFFF, [], [], [])  # 100, 200, 200
    canvas.lights(0x800080, 50, 50, 1e4, color=0x008000, strength=0.5)  # 50, 50, 100
    canvas.bloom(2, threshold=0.2)  # 50, 50, 198
    canvas.bloom(0.2, threshold=0)
    assert abs(drawn(canvas) - (60, 60, 238)).max() <= 2


def test_a_translucent_outline_is_no_darker_where_its_edges_meet_or_cross(canvas, drawn):
    canvas.polygon([(10, 10), (90, 90), (90, 10), (90, 10), (10, 90)], width=9, opacity=0.4)
    picture = drawn(canvas)
    assert picture.max() == picture[50, 50, 0] == picture[10, 10, 0] == 102


def test_shapes_have_their_true_area(canvas, drawn):
    canvas.circle(30.3, 30.6, 20, width=2.5)
    canvas.polygon([(60, 60), (95, 60), (70, 70), (60, 95)])
    ink = drawn(canvas)[..., 0] / 255
    assert ink[:55].sum() == pytest.approx(math.pi * (20**2 - 17.5**2), rel=0.01)
    assert ink[55:].sum() == pytest.approx(350, rel=0.02)


def test_a_sprite_with_a_clear_border_moves_by_less_than_a_pixel(canvas, block, drawn):
    canvas.sprite(Image("framed", np.pad(block().pixels, ((1, 1), (1, 1), (0, 0)))), 50.25, 50)
    assert drawn(canvas)[44:57, 50, 0].tolist() == [0, 191, *[255] * 9, 64, 0]


def test_fine_detail_is_averaged_when_reduced(canvas, drawn):
    pixels = np.full((60, 60, 4), 255, np.uint8)
    pixels[np.arange(60) % 6 > 0, :, :3] = 0
    canvas.sprite(Image("stripes", pixels), 50, 50, scale=1 / 6)
    assert abs(drawn(canvas)[45:55, 45:55] - 255 / 6).max() <= 1


def test_a_table_of_many_lines_is_read_throughout(drawn):
    canvas = Canvas((200, 200))
    canvas.begin_scene(Camera(100, 100))
    for x, y in np.ndindex(20, 20):
        canvas.polygon(np.array([(0, 0), (10, 0), (10, 10), (0, 10)]) + np.array([x, y]) * 10)
    assert (drawn(canvas) == 255).all()


def test_a_screenshot_is_of_the_canvas_size(canvas, renderer, drawn, tmp_path):
    canvas.sprite(FLAG, 30, 20)
    drawn(canvas, (300, 300))
    renderer.screenshot(canvas, tmp_path / "shot.png")
    assert (rgb(pygame.image.load(tmp_path / "shot.png")) == drawn(canvas)).all()


def test_a_bad_limit_is_named(context):
    with pytest.raises(ValueError, match="largest_atlas"):
        GpuRenderer(context, largest_atlas=0)
