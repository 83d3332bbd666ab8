from contextlib import closing

import moderngl
import pygame
import pytest

from ecs import Canvas, Image
from ecs.draw.gpu import GpuRenderer
from tests.ecs.draw.surfaces import BACKGROUND, KINDS, blitted
from tests.virtual_display import software_picture


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("at", [(5, 4), (-3, -2)])
def test_a_surface_looks_as_it_does_in_a_blit(drawn, kind, at):
    canvas, surface = Canvas((40, 30), BACKGROUND), KINDS[kind]()
    canvas.surface(surface, *at, screen=True)
    assert abs(drawn(canvas) - blitted(surface, at)).max() <= 3


def test_surfaces_keep_their_order_among_sprites_and_shapes_when_magnified(drawn):
    canvas, tile = (
        Canvas((40, 30), BACKGROUND, pixel_art=True),
        Image.from_surface(KINDS["opaque"]()),
    )
    canvas.sprite(tile, 12, 10, screen=True)
    canvas.surface(KINDS["alpha"](), 8, 6, screen=True)
    canvas.rect(10, 10, 20, 4, color=0xFF0000, screen=True)
    canvas.surface(KINDS["subsurface"](), 20, 9, opacity=0.5, screen=True)
    canvas.sprite(tile, 30, 20, screen=True)
    assert abs(drawn(canvas, (120, 90)) - software_picture(canvas, (120, 90))).max() <= 3


def test_a_surface_that_changes_in_every_frame_needs_no_more_textures(context, drawn, monkeypatch):
    made, make = [], context.texture
    monkeypatch.setattr(context, "texture", lambda *a, **k: made.append(make(*a, **k)) or made[-1])
    canvas, counts = Canvas((40, 30)), []
    with closing(GpuRenderer(context, largest_atlas=16)) as renderer:
        for frame in range(20):
            surface = pygame.Surface((30 - frame, 20 - frame % 2))
            surface.fill((10 * frame, 0, 0))
            canvas.clear()
            canvas.surface(surface, screen=True)
            assert drawn(canvas, by=renderer)[5, 5].tolist() == [10 * frame, 0, 0]
            counts.append(len(made))
    assert counts == [counts[0]] * 20
    assert all(isinstance(each.mglo, moderngl.InvalidObject) for each in made)
