import struct

import pytest

from ecs import Image, Sprite
from tests.ecs.mods.toy import only, png, template, world_of


def claiming(width, height):
    """A tiny PNG whose header gives another size."""
    return png()[:16] + struct.pack(">II", width, height) + png()[24:]


def test_an_image_replaces_the_games_wherever_it_is_used(mod, loaded):
    content = loaded(mod("a", files={"dot.png": png(size=(5, 3))}))
    assert template(content, "enemy.orb", Sprite).image.pixels.shape == (3, 5, 4)
    assert content.problems == []


def test_the_same_image_in_two_mods_names_both(mod, loaded):
    content = loaded(mod("a", files={"x.png": png()}), mod("b", files={"x.png": png(size=(1, 1))}))
    assert "mods 'a' (x.png) and 'b' both have this image" in only(content.problems).cause
    assert world_of(content).catalog(Image)["x"].pixels.shape == (1, 1, 4)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x.png": b"\xff\xd8\xff JFIF"}, "is not a PNG"),
        ({"x.png": b""}, "is not a PNG"),
        ({"x.png": png()[:40]}, "cannot read image 'x'"),
        ({"x.png": claiming(4097, 1)}, "over the limit of 4096 pixels a side"),
        ({"x.png": png(), "a/x.png": png()}, "a/x.png already has this image's name"),
    ],
)
def test_a_bad_image_is_one_error_however_often_it_is_used(mod, loaded, files, cause):
    content = loaded(mod("a", '[patch.enemy.orb]\nset.sprite.image = "x"', files))
    assert only(content.errors).file == "x.png"
    assert cause in content.errors[0].cause


def test_too_many_pixels_are_refused_undecoded(mod, loaded):
    content = loaded(mod("a", files={f"{n}.png": claiming(4096, 4096) for n in range(9)}))
    assert "pixels in all its images" in only(content.errors).cause
