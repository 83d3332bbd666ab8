import pygame
import pytest

from ecs import Canvas, Image
from ecs.draw.software import OffScreen
from tests.ecs.draw.surfaces import BACKGROUND, KINDS, blitted
from tests.virtual_display import rgb, software_picture


@pytest.fixture
def canvas():
    return Canvas((40, 30), BACKGROUND)


def filled(color, size=(10, 10)):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(color)
    return surface


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("at", [(5, 4), (-3, -2), (33, 25)])
def test_a_surface_looks_as_it_does_in_a_blit_and_is_left_alone(canvas, kind, at):
    surface = KINDS[kind]()
    expected = blitted(surface, at)
    canvas.surface(surface, *at, screen=True)
    assert abs(software_picture(canvas) - expected).max() <= 3
    assert (blitted(surface, at) == expected).all()


@pytest.mark.parametrize("kind", KINDS)
def test_an_image_of_a_surface_looks_as_it_does_in_a_blit(canvas, kind):
    surface = KINDS[kind]()
    image = Image.from_surface(surface)
    canvas.sprite(image, 5, 4, anchor_x=0, anchor_y=0, screen=True)
    assert abs(software_picture(canvas) - blitted(surface, (5, 4))).max() <= 3


def test_the_same_pixels_give_one_image_and_others_another_name():
    red = Image.from_surface(filled("red"))
    assert Image.from_surface(filled("red")) is red
    others = filled("blue"), filled("red", (20, 5))
    assert len({red.name, *(Image.from_surface(each).name for each in others)}) == 3
    named = Image.from_surface(filled("red"), "brick", density=2)
    assert (named.name, named.size) == ("brick", (5, 5))


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_premultiplied_colours_are_not_multiplied_again(canvas, opacity):
    straight = KINDS["alpha"]()
    canvas.surface(straight.premul_alpha(), opacity=opacity, premultiplied=True, screen=True)
    straight.set_alpha(round(255 * opacity))
    assert abs(software_picture(canvas) - blitted(straight, (0, 0))).max() <= 3


def test_each_call_takes_the_pixels_as_they_are_then(canvas):
    screen, surface = OffScreen(canvas.size), filled("red")
    for first, second in [("red", "blue")] * 3 + [("green", "white")]:
        canvas.clear()
        for x, color in (0, first), (20, second):
            surface.fill(color)
            canvas.surface(surface, x, screen=True)
        screen.draw(canvas)
        assert screen.surface.get_at((5, 5)) == pygame.Color(first)
        assert screen.surface.get_at((25, 5)) == pygame.Color(second)


def test_it_takes_its_place_among_the_layers_and_follows_the_camera(canvas):
    canvas.camera.x, canvas.camera.zoom = 5, 2
    canvas.rect(0, 0, 2, 2, color=0x00FF00, layer=2)
    canvas.surface(filled("red", (5, 5)), layer=1)
    canvas.rect(0, 0, 7, 7, color=0x0000FF)
    row = software_picture(canvas)[9:22, 16].tolist()
    assert row == [[32, 64, 96], *[[0, 255, 0]] * 4, *[[255, 0, 0]] * 6, *[[0, 0, 255]] * 2]


def test_pixel_art_stays_sharp():
    canvas, surface = Canvas((2, 1), pixel_art=True), filled("red", (2, 1))
    surface.set_at((1, 0), "blue")
    canvas.surface(surface, screen=True)
    assert software_picture(canvas, (8, 4))[:, 0].tolist() == [[255, 0, 0]] * 4 + [[0, 0, 255]] * 4


def test_only_what_is_in_view_is_copied_at_any_zoom(canvas):
    level = filled("red", (1000, 1000))
    canvas.surface(level, -500, -500)
    canvas.surface(level, 1e300, 0)
    canvas.surface(level, -500, -500, opacity=0)
    canvas.camera.zoom = 1e9
    canvas.surface(level, -500, -500)
    assert [item.surface.size for item in canvas.items()] == [(40, 30), (2, 2)]
    assert (software_picture(canvas) == rgb(filled("red", (40, 30)))).all()


def test_what_is_no_surface_is_named(canvas):
    for call in canvas.surface, Image.from_surface:
        with pytest.raises(TypeError, match=r"must be a pygame.Surface, not 'hero.png'"):
            call("hero.png")
    with pytest.raises(ValueError, match=r"shape \(0, 0, 4\)"):
        Image.from_surface(pygame.Surface((0, 0)))
