"""Collision and proximity queries over arrays of circles."""

from ecs.spatial.backend import warm_up
from ecs.spatial.grid import Grid

__all__ = ["Grid", "warm_up"]
