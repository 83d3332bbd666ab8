"""The instanced OpenGL 3.3 back end. Importing it loads moderngl and pygame."""

from ecs.draw.gpu.renderer import GpuRenderer

__all__ = ["GpuRenderer"]
