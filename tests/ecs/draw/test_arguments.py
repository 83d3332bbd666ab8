"""What cannot be drawn raises, and names the argument, before any renderer sees it."""

from math import inf, nan

import numpy as np
import pytest

from ecs import Canvas, Emitter, Image, ParticlePool, Ribbon

DOT = Image.circle(4)
PLACE = {"x": 0, "y": 0}
NOT_NUMBERS = [nan, inf, "1"]
NOT_SIZES = [-1, *NOT_NUMBERS]
NOT_COLORS = [(1, 0.5, 0), (-1, 0, 0), "red", -1, 2**24, 0.5, True]
BAD = {
    **dict.fromkeys(["x", "y", "angle", "opacity", "strength", "vx", "speed", "drag"], NOT_NUMBERS),
    **dict.fromkeys(["scale", "end_scale", "stretch", "size", "radius"], NOT_SIZES),
    **dict.fromkeys(["w", "h", "width", "corner"], NOT_SIZES),
    **dict.fromkeys(["tint", "color", "ambient"], NOT_COLORS),
    **dict.fromkeys(["flip_x", "flip_y"], (-1, 0.5, "yes")),
    **dict.fromkeys(["anchor_x", "anchor_y"], NOT_NUMBERS),
    "order": ["top", nan],
    "wrap": [-1, nan],
    "layer": ["top", nan],
    "blend": [2, "add"],
    "image": ["dot"],
    "text": [0, 12],
}


def emit(canvas, **arguments):
    ParticlePool(4, DOT).emit(**arguments)


def emitter(canvas, **arguments):
    Emitter(**arguments)


def sprites(canvas, image, **arguments):
    canvas.sprites([image], 0, **arguments)


def ribbon(canvas, x, y, **arguments):
    trail = Ribbon(1)
    trail.follow(9, 9, 0.1)
    trail.follow(x, y, 0.1)
    trail.draw(canvas, DOT, **arguments)


PAINT = "color opacity layer"
LOOK = "angle scale flip_x flip_y anchor_x anchor_y tint opacity layer blend"
CALLS = [
    (Canvas.sprite, {"image": DOT, **PLACE}, LOOK),
    (sprites, {"image": DOT, **PLACE}, f"{LOOK} stretch order"),
    (Canvas.text, {"text": "a", **PLACE}, f"{PAINT} size wrap"),
    (Canvas.rect, {**PLACE, "w": 5, "h": 5}, f"{PAINT} width corner"),
    (Canvas.circle, {**PLACE, "radius": 5}, f"{PAINT} width"),
    (lambda canvas, **rest: canvas.line(0, 0, 9, 9, **rest), {}, f"{PAINT} width"),
    (Canvas.lights, {"ambient": 0, **PLACE, "radius": 5}, "color strength layer"),
    (Canvas.bloom, {}, "strength layer"),
    (Canvas.vignette, {}, "color tint layer"),
    (emit, PLACE, "vx angle scale end_scale opacity tint"),
    (emitter, {"image": DOT}, "speed drag angle scale end_scale tint layer"),
    (ribbon, PLACE, "scale tint"),
]


@pytest.mark.parametrize("numba", "01")
@pytest.mark.parametrize(("call", "good", "others"), CALLS)
def test_every_bad_argument_of_every_call_is_named(monkeypatch, numba, call, good, others):
    monkeypatch.setenv("HITSTOP_NUMBA", numba)
    call(Canvas(), **good)
    for name in [*good, *others.split()]:
        for bad in BAD[name]:
            with pytest.raises((ValueError, TypeError), match=rf"(?i)\b{name}\b"):
                call(Canvas(), **good | {name: bad})


def test_one_bad_value_among_many_is_found_even_out_of_view():
    scale = np.ones(1000)
    scale[700] = -2
    with pytest.raises(ValueError, match=r"scale must be .* not -2.0 at index 700"):
        Canvas().sprites([DOT], 0, np.arange(1000) * 50, 0, scale=scale)


def test_what_has_faded_out_may_have_shrunk_past_nothing():
    canvas = Canvas()
    canvas.sprite(DOT, 0, 0, scale=-0.1, opacity=-0.1)
    canvas.circle(0, 0, -0.1, opacity=-0.1)
    assert canvas.items() == []


@pytest.mark.parametrize(("field", "bad"), [("x", nan), ("y", inf), ("zoom", 0), ("zoom", -1)])
def test_a_lost_camera_is_named(field, bad):
    canvas = Canvas()
    setattr(canvas.camera, field, bad)
    with pytest.raises(ValueError, match=f"the camera's {field}"):
        canvas.sprite(DOT, 0, 0)


def test_a_background_is_checked_when_it_is_set():
    with pytest.raises(ValueError, match="background must be an int"):
        Canvas().background = "navy"
