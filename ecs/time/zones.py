"""Time dilation by area: circles in which time runs at another rate."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Ids
from ecs._util.checks import non_negative
from ecs._util.stored_names import stored_as
from ecs.spatial.backend import backend
from ecs.time.stacking import HUGE, product
from ecs.world import World
from ecs.world.position import Position
from ecs.world.table import Table

# Anchors are found by array up to this depth, and deeper ones by a cached walk for each entity.
_USUAL_DEPTH = 4
_FEW = 16


@stored_as("ecs.time.zones.TimeZone")
@dataclass
class TimeZone:
    """Scales whatever is within `radius`, or `only` the entities that have one component.

    It is centred on its entity, or else on the nearest ancestor with a `Position`, and does not
    scale that entity.

    Example:
        ```python
        from ecs import Position, Scene, TimeZone

        scene = Scene()
        scene.world.spawn(Position(0, 0), TimeZone(0.25, radius=100))
        inside, outside = scene.world.spawn(Position(50, 0)), scene.world.spawn(Position(150, 0))
        assert (scene.time.scale_for(inside), scene.time.scale_for(outside)) == (0.25, 1)
        ```
    """

    factor: float
    radius: float
    _: KW_ONLY
    only: type | None = None
    label: str = "TimeZone"

    def __init_subclass__(cls) -> None:
        raise TypeError(
            f"{cls.__name__} would not affect time, since component types match exactly; "
            "spawn a TimeZone beside it"
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.__dataclass_fields__:
            raise AttributeError(f"TimeZone has no field {name!r}")
        if name in ("factor", "radius"):
            value = non_negative(name, value)
        elif name == "only" and not isinstance(value, type | None):
            raise TypeError(f"only must be a component type, not {value!r}")
        elif name == "label" and not isinstance(value, str):
            raise TypeError(f"label must be a string, not {value!r}")
        vars(self)[name] = value


class _PlacedZone(NamedTuple):
    """A zone, and the entity and place that it is centred on."""

    zone: TimeZone
    anchor: int
    x: float
    y: float


def zones_around(world: World, entity: int) -> list[TimeZone]:
    """The zones that scale one entity where it is now, oldest first."""
    if not (placed := _placed_zones(world)) or not (anchor := _anchor(world, entity)):
        return []
    at = world.get(anchor, Position)
    return [
        zone
        for zone, centre, x, y in placed
        if centre != anchor
        and (zone.only is None or world.has(anchor, zone.only))
        and (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y) <= zone.radius * zone.radius
    ]


class ZoneFactors:
    """Each entity's factor from zones, sampled once so that its dt is constant within a step.

    No factor is above `max_factor`.
    """

    def __init__(self, world: World, placed: list[_PlacedZone]) -> None:
        self._world, self._storage = world, world.core.storage
        self._mask = self._storage.entity_index.mask
        self.max_factor = product([each.zone.factor for each in placed if each.zone.factor > 1])
        self._tables: dict[Table, tuple[Ids, Floats | None]] = {
            table: (table.entities(), self._factors_for(table, placed))
            for table in self._storage.tables
            if table.count and Position in table.signature
        }
        self._sampled = [(ids, f) for ids, f in self._tables.values() if f is not None]

    @classmethod
    def sample(cls, world: World) -> "ZoneFactors | None":
        placed = _placed_zones(world)
        return cls(world, placed) if placed else None

    def of_table(self, table: Table) -> Floats | None:
        """A factor for each row, or None if all are 1."""
        ids, factors = self._tables.get(table, (None, None))
        if ids is not table.entities():  # its rows have changed since, or have no Position
            factors = self.of_ids(table.entities())
            self._tables[table] = table.entities(), factors
        return factors

    def of_ids(self, ids: Ids) -> Floats | None:
        if not self._sampled:
            return None
        anchors, (held, factors) = self._anchors(ids), self._by_slot
        slots = anchors & self._mask
        return np.where(held[slots] == anchors, factors[slots], 1.0)

    def of_entity(self, entity: int) -> float:
        if not self._sampled:
            return 1.0
        anchor, (held, factors) = _anchor(self._world, entity), self._by_slot
        return float(factors[anchor & self._mask]) if held[anchor & self._mask] == anchor else 1.0

    @cached_property
    def _by_slot(self) -> tuple[Ids, Floats]:
        held, factors = np.zeros(self._mask + 1, np.int64), np.ones(self._mask + 1)
        for ids, column in self._sampled:
            slots = ids & self._mask
            held[slots], factors[slots] = ids, column
        return held, factors

    def _factors_for(self, table: Table, placed: list[_PlacedZone]) -> Floats | None:
        entity_index, discs, spared = self._storage.entity_index, [], []
        for zone, anchor, x, y in placed:
            if zone.only is None or zone.only in table.signature:
                slot = anchor & self._mask
                discs.append((x, y, zone.radius * zone.radius, zone.factor))
                is_here = entity_index.table_at[slot] == table.index
                spared.append(entity_index.row_at[slot] if is_here else -1)
        if not discs:
            return None
        xs, ys = table.arrays(Position)
        factors = backend().disc_factors(xs, ys, np.array(discs), np.array(spared, np.int64))
        # Match `product`. A NaN can only come from an overflow times 0.
        return factors if self.max_factor < HUGE else np.minimum(np.nan_to_num(factors), HUGE)

    def _anchors(self, ids: Ids) -> Ids:
        """`_anchor` of each id. An id with no anchor may give any entity with no `Position`."""
        hierarchy = self._world.core.hierarchy
        if not hierarchy.parents:
            return ids
        anchors, rows = ids.copy(), np.arange(len(ids))
        for _ in range(_USUAL_DEPTH):
            if not len(rows := rows[~self._storage.has(anchors[rows], Position)]):
                return anchors
            if len(rows) <= _FEW:  # after a spawn, `links` would sort every child again
                break
            children, parents = hierarchy.links()
            link = np.searchsorted(children[:-1], anchors[rows])
            is_child = children[link] == anchors[rows]
            rows = rows[is_child]
            anchors[rows] = parents[link[is_child]]
        anchors[rows] = [_anchor(self._world, entity) for entity in anchors[rows].tolist()]
        return anchors


def _placed_zones(world: World) -> list[_PlacedZone]:
    if TimeZone not in world.core.storage.kinds:
        return []
    placed = []
    for entity, (zone,) in sorted(world.each(TimeZone)):
        if anchor := _anchor(world, entity):
            (x, y), row = world.core.storage.cells(anchor, Position)
            placed.append(_PlacedZone(zone, anchor, x[row], y[row]))
    return placed


def _anchor(world: World, entity: int) -> int:
    """The entity itself if it has a `Position`, or else its nearest ancestor that has one."""
    return world.core.structure.nearest_with(entity, Position)
