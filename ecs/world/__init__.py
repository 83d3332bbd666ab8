"""Entities and their components, kept in numpy columns and in esper at once."""

from ecs._util.presentation import presentation
from ecs.world.batch import Batch, FlatBatch
from ecs.world.catalog import Catalog
from ecs.world.columns import Columns
from ecs.world.component import Component
from ecs.world.errors import StaleError
from ecs.world.fields import F32, NO_ENTITY, Entity, NonNegative, Ref
from ecs.world.position import Position
from ecs.world.prefab import Prefab
from ecs.world.world import World

__all__ = [
    "F32",
    "NO_ENTITY",
    "Batch",
    "Catalog",
    "Columns",
    "Component",
    "Entity",
    "FlatBatch",
    "NonNegative",
    "Position",
    "Prefab",
    "Ref",
    "StaleError",
    "World",
    "presentation",
]
