import io

import numpy as np
import PIL.Image
import pygame
import pytest

from ecs import Image, Scene, Sprite, World
from ecs.saves import SaveFormat
from ecs.testing import Harness


def test_images_are_compared_by_identity(block):
    image = block()
    assert len({image, image, block()}) == 2


def test_pixels_cannot_change_under_a_renderer():
    pixels = np.zeros((2, 2, 4), np.uint8)
    image = Image("a", pixels)
    pixels[:] = 9
    assert not image.pixels.any()
    assert not image.pixels.flags.writeable


@pytest.mark.parametrize(
    "pixels", [np.zeros((2, 2, 4)), np.zeros((2, 2, 3), np.uint8), np.zeros((0, 2, 4), np.uint8)]
)
def test_other_pixel_formats_are_refused(pixels):
    with pytest.raises(ValueError, match="'ship' needs uint8"):
        Image("ship", pixels)


def test_a_png_keeps_its_straight_alpha():
    surface, file = pygame.Surface((3, 2), pygame.SRCALPHA), io.BytesIO()
    surface.set_at((2, 1), (200, 100, 50, 25))
    pygame.image.save(surface, file, "png")
    file.seek(0)
    assert Image.load("a", file).pixels[1, 2].tolist() == [200, 100, 50, 25]


def test_a_broken_file_names_the_image():
    with pytest.raises(ValueError, match="'ship'"):
        Image.load("ship", io.BytesIO(b"not a picture"))


def save(path, color="red"):
    path.parent.mkdir(exist_ok=True)
    PIL.Image.new("RGB", (3, 2), color).save(path)
    return path


def test_a_name_depends_on_neither_the_folder_nor_the_spelling_of_a_path(tmp_path, monkeypatch):
    here, there = save(tmp_path / "a" / "h\u00e9ro.png"), save(tmp_path / "b" / "he\u0301ro.png")
    image = Image.load(here)
    monkeypatch.chdir(here.parent)
    assert Image.load(here.name) is Image.load(there) is image
    assert image.name.startswith("h\u00e9ro.png @")


def test_one_world_holds_files_of_one_base_name_and_one_file_in_several_ways(tmp_path):
    hero, foe = save(tmp_path / "hero" / "idle.png"), save(tmp_path / "foe" / "idle.png", "blue")
    world = World()
    for _ in range(2):
        for image in (
            Image.load(hero), Image.load(foe), Image.load(hero, sharp=True),
            Image.load(hero, density=2), Image.load("hero", hero),
        ):  # fmt: skip
            world.spawn(Sprite(image))
    assert len(world.catalog(Image)) == 5


def test_a_file_that_has_changed_is_read_anew(tmp_path):
    before = Image.load("a", save(tmp_path / "a.png"))
    after = Image.load("a", save(tmp_path / "a.png", "blue"))
    assert (before.pixels[0, 0, 0], after.pixels[0, 0, 0]) == (255, 0)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *((kind, "RGB", {}) for kind in ("bmp", "jpg", "pcx", "ppm", "tga", "tiff")),
        *((kind, "RGBA", {}) for kind in ("png", "tga", "tiff", "qoi")),
        *((kind, "P", {}) for kind in ("bmp", "gif", "pcx", "png", "tga")),
        *((kind, "L", {}) for kind in ("jpg", "pgm", "tga")),
        ("tiff", "LA", {}),
        ("webp", "RGBA", {"lossless": True}),
        ("gif", "P", {"transparency": 1}),
        ("png", "P", {"transparency": bytes([255, 100, 0, 255])}),
        ("png", "P", {"transparency": 1, "bits": 2}),
        ("png", "RGB", {"transparency": (200, 200, 200)}),
    ],
)
def test_each_format_reads_as_pillow_reads_it(tmp_path, kind, mode, options):
    # Two entries of the palette are one colour, of which only one may be the clear one.
    picture = PIL.Image.fromarray(np.uint8([[0, 1], [2, 3]]).repeat(8, 0).repeat(8, 1))
    picture.putpalette([40, 40, 40, 200, 200, 200, 90, 90, 90, 200, 200, 200])
    if mode != "P":
        picture = picture.convert(mode)
    if mode.endswith("A"):
        picture.putalpha(77)
    picture.save(path := tmp_path / f"A.{kind.upper()}", **options)
    with PIL.Image.open(path) as saved:
        expected = np.array(saved.convert("RGBA"), int)
    pixels, seen = Image.load(path).pixels, expected[..., 3] > 0
    assert pixels[..., 3].tolist() == expected[..., 3].tolist()
    assert abs(pixels - expected)[seen].max() <= {"jpg": 1, "tiff": 2}.get(kind, 0)


def test_an_svg_is_read(tmp_path):
    (path := tmp_path / "a.svg").write_text(
        '<svg width="4" height="2"><rect width="2" height="2" fill="#00ff00"/></svg>'
    )
    assert Image.load(path).pixels[0, ::3].tolist() == [[0, 255, 0, 255], [0, 0, 0, 0]]


def test_a_missing_or_empty_file_and_a_misplaced_density_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"hero\.png"):
        Image.load(path := tmp_path / "hero.png")
    path.touch()
    with pytest.raises(ValueError, match=r"hero\.png"):
        Image.load(path)
    with pytest.raises(TypeError, match="a path or a binary file, not from 2"):
        Image.load(path, 2)


@pytest.mark.parametrize(
    ("files", "repainted", "reds"),
    [
        (["hero.png", "foe.png"], 2, [11, 21]),
        (["hero/idle.png", "foe/idle.png"], 1, [11, 20]),
        (["hero/idle.png", "foe/idle.png"], 2, [10, 20]),  # neither is known, so the copies stay
    ],
)
def test_a_save_shows_a_repainted_file_and_never_loses_a_picture(tmp_path, files, repainted, reds):
    def game(shades):
        scene = Scene()
        for file, red in zip(files, shades, strict=True):
            scene.world.spawn(Sprite(Image.load(save(tmp_path / file, (red, 0, 0)))))
        Harness(scene).frames()
        return scene

    saves = SaveFormat("game")
    saves.write(game([10, 20]), tmp_path / "slot")
    saves.read(tmp_path / "slot").load(later := game([11, 19 + repainted]))
    assert [each.image.pixels[0, 0, 0] for _, (each,) in later.world.each(Sprite)] == reds
