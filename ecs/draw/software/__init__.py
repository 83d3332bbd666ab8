"""The software back end: pygame surfaces, with or without a display."""

from ecs.draw.software.renderer import OffScreen, SoftwareRenderer, save_screenshot

__all__ = ["OffScreen", "SoftwareRenderer", "save_screenshot"]
