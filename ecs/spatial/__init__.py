"""Queries over arrays of circles, and path finding on a grid of cells."""

from ecs.spatial.flow_field import FlowField
from ecs.spatial.grid import Grid
from ecs.spatial.paths import find_path
from ecs.spatial.solid_grid import Cell, SolidGrid

__all__ = ["Cell", "FlowField", "Grid", "SolidGrid", "find_path"]
