import pytest

from ecs import Image, Sprite
from tests.ecs.mods.toy import only, png, template, world_of

ART = """
import numpy as np
from ecs import Image

def setup(mod):
    mod.image(Image("ship", np.zeros((30, 60, 4), np.uint8), density={}, sharp=True))
"""


@pytest.mark.parametrize(
    ("pixels", "size"), [((60, 30), (20, 10)), ((600, 300), (20, 10)), ((4, 8), (10, 20))]
)
def test_a_file_keeps_the_size_of_the_image_that_it_replaces(mod, loaded, pixels, size):
    art = mod("a", "patch.enemy.orb.set.sprite.image = 'ship'", {"mod.py": ART.format(3)})
    content = loaded(art, mod("b", files={"ship.png": png(size=pixels)}, requires=["a"]))
    image = template(content, "enemy.orb", Sprite).image
    assert (image.size, image.sharp, image.pixels.shape[1::-1]) == (size, True, pixels)


def test_an_image_from_code_keeps_the_density_that_it_was_given(mod, loaded):
    content = loaded(
        *(mod(name, files={"mod.py": ART.format(n)}) for n, name in [(3, "a"), (1, "b")])
    )
    assert world_of(content).catalog(Image)["ship"].size == (60, 30)


@pytest.mark.parametrize("file", ["Dot.png", "art/DOT.PNG", "dot.png.png", "dott.png"])
def test_a_near_miss_is_warned_of(mod, loaded, file):
    problem = only(loaded(mod("a", files={file: png()})).problems)
    assert (problem.severity, problem.file) == ("warning", file)
    assert problem.cause == "is a new image that nothing uses; to replace 'dot', give it that name"


def test_a_like_name_that_the_mod_uses_is_no_miss(mod, loaded):
    files = dict.fromkeys(["dot2.png", "dot3.png", "moon.png"], png())
    files["mod.py"] = "def setup(mod): 'dot3'"
    assert loaded(mod("a", 'patch.enemy.orb.set.sprite.image = "dot2"', files)).problems == []
