"""A pygame surface's pixels, for the software back end."""

import pygame

from ecs.draw.items import Pixels, box_of


def draw_pixels(target: pygame.Surface, pixels: Pixels, magnify: float) -> None:
    left, top, width, height = box_of(pixels, magnify)
    surface = pixels.surface
    if surface.size != (width, height):
        scale = pygame.transform.scale if pixels.sharp else pygame.transform.smoothscale
        surface = scale(surface, (width, height))
    target.blit(surface, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)
