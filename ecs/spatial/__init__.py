"""Collision and proximity queries over arrays of circles."""

from ecs.spatial.grid import Grid

__all__ = ["Grid"]
