import numpy as np
import pygame
import pytest

from ecs import Canvas, Emitter, Flash, Image, ParticlePool, Sprite, World
from ecs.draw.vector import Drawing

DOT = Image.circle(4)
ORANGE = 0xFF8001
FORMS = [
    ORANGE, np.int32(ORANGE), (255, 128, 1), [255, 128, 1], (255, 128, 1, 255),
    pygame.Color(255, 128, 1), np.uint8([255, 128, 1, 255]),
]  # fmt: skip


@pytest.mark.parametrize("color", FORMS, ids=repr)
def test_every_call_of_the_canvas_takes_each_form(color):
    canvas, sparks = Canvas(background=color), ParticlePool(4, DOT)
    canvas.text("a", 0, 0, color=color)
    canvas.rect(0, 0, 1, 1, color=color)
    canvas.circle(0, 0, 1, color=color)
    canvas.line(0, 0, 1, 1, color=color)
    canvas.hairlines([[(0, 0), (1, 1)]], color=color)
    canvas.vignette(color, tint=color)
    canvas.lights(color, [1, 2, 3], 0, 9, color=color)
    canvas.sprite(DOT, 0, 0, tint=color)
    canvas.sprites([DOT], 0, [1, 2, 3], 0, tint=color)
    sparks.emit([1, 2, 3], 0, tint=color)
    sparks.draw(canvas)
    found = [
        np.ravel(getattr(item, "tint" if "tint" in item._fields else "color"))
        for item in canvas.items()
    ]
    assert np.concatenate(found).tolist() == [ORANGE] * 16
    assert canvas.background == canvas.items()[6].ambient == ORANGE


@pytest.mark.parametrize("color", FORMS, ids=repr)
def test_all_else_that_takes_a_colour_takes_each_form(color):
    assert Image.circle(4, color) is Image.circle(4, ORANGE)
    assert Flash(color).color == Emitter(DOT, tint=color).tint == ORANGE
    drawing = Drawing(2)
    assert drawing.fill(drawing.circle(9), color).image("a").pixels[0, 0, :3].tolist() == [
        255,
        128,
        1,
    ]


@pytest.mark.parametrize("color", FORMS, ids=repr)
def test_a_sprite_is_tinted_by_each_form(color):
    world = World()
    made, assigned, written = (world.spawn(Sprite(tint=tint)) for tint in (color, 0, 0))
    world.get(assigned, Sprite).tint = color
    world.write([written], Sprite, tint=color)
    batch = world.spawn_batch(3, Sprite.columns(tint=color))
    assert world.read([made, assigned, written, *batch], Sprite).tint.tolist() == [ORANGE] * 6


@pytest.mark.parametrize(
    "colors",
    [
        (0xFF0000, 0xFF, 0),
        [(255, 0, 0), pygame.Color("blue"), 0],
        np.array([(255, 0, 0), (0, 0, 255), (0, 0, 0)]),
        np.uint8([(255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 255)]),
    ],
)
def test_each_row_may_have_its_own(colors):
    canvas, world = Canvas(), World()
    canvas.sprites([DOT], 0, [1, 2, 3], 0, tint=colors)
    stored = world.read(world.spawn_batch(3, Sprite.columns(tint=colors)), Sprite)
    assert canvas.items()[0].tint.tolist() == stored.tint.tolist() == [0xFF0000, 0xFF, 0]


def test_a_flat_array_of_small_ints_is_a_colour_for_each_row():
    canvas = Canvas()
    canvas.sprites([DOT], 0, [1, 2, 3], 0, tint=np.array([255, 0, 0]))
    assert canvas.items()[0].tint.tolist() == [255, 0, 0]


def test_an_alpha_fades_a_call_that_has_an_opacity():
    canvas, faint = Canvas(), pygame.Color(0, 0, 0, 51)
    canvas.rect(0, 0, 1, 1, color=faint, opacity=0.5)
    canvas.sprite(DOT, 0, 0, tint=faint, opacity=0.5)
    canvas.sprites([DOT], 0, 0, 0, tint=faint, opacity=[0.5])
    assert np.hstack([item.opacity for item in canvas.items()]).tolist() == [0.1] * 3


def test_an_alpha_is_never_dropped_in_silence():
    with pytest.raises(ValueError, match=r"Sprite.tint must be opaque"):
        Sprite(tint=(255, 0, 0, 128))


@pytest.mark.parametrize("bad", [(256, 0, 0), (1.0, 0.5, 0.0), (1, 2), "red", None])
def test_what_is_no_colour_is_named(bad):
    with pytest.raises(ValueError, match=r"Sprite.tint must be an int"):
        Sprite(tint=bad)
