"""Copies bodies and solids from their tables into records, and the results back."""

from collections.abc import Container

import numpy as np

from ecs._util.arrays import Array
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.bodies.rows import BODY, NONE, SOLID
from ecs.stock.bodies.shapes import REACH
from ecs.stock.motion import Velocity
from ecs.stock.tables import TimedTable
from ecs.world.component import field_index, fields_of
from ecs.world.position import Position
from ecs.world.table import Table

LARGEST = 1e15

# Each names a record's field, and the component and the place of its column.
_Links = list[tuple[str, type, int]]


def _links(kind: type, names: Container[str] | None) -> _Links:
    fields = enumerate(fields_of(kind))
    return [(field.name, kind, place) for place, field in fields if field.name in (names or ())]


_POSITION = _links(Position, ("x", "y"))
_BODY = [*_POSITION, ("vx", Velocity, 0), ("vy", Velocity, 1), *_links(Body, BODY.names)]
_RESULTS = [link for link in _BODY if link[0] not in ("w", "h", "gravity", "max_fall")]
_SOLID = [*_POSITION, *_links(Solid, SOLID.names)]
_LAST_X = field_index(Solid, "last_x")
_LABELS = {"x": "Position.x", "y": "Position.y", "vx": "Velocity.x", "vy": "Velocity.y"}


def read_bodies(tables: list[TimedTable]) -> Array:
    bodies = _read([table for table, _ in tables], BODY, _BODY)
    start = 0
    for table, dt in tables:
        bodies["dt"][start : (start := start + table.count)] = dt
    bodies["solid"] = bodies["pusher"] = NONE
    _check(bodies, "Body", ("x", "y", "vx", "vy", "w", "h", "gravity"))
    if not (is_good := bodies["max_fall"] >= 0).all():
        bad = bodies[is_good.argmin()]
        raise ValueError(f"entity {bad['entity']}: Body.max_fall cannot be {bad['max_fall']}")
    for size in ("w", "h"):  # a point would slip between two cells
        np.maximum(bodies[size], REACH, out=bodies[size])
    return bodies


def read_solids(tables: list[Table], body_tables: list[Table]) -> Array:
    solids = _read(tables, SOLID, _SOLID)
    if not tables:
        return solids
    _check(solids, "Solid", ("x", "y", "w", "h"))
    solids["body"] = NONE
    body_rows = _places(body_tables)
    for table, rows in _places(tables).items():
        if own := body_rows.get(table):
            solids["body"][rows] = np.arange(own.start, own.stop)
    # When the game moves a body, that is a jump and no motion.
    is_still = np.isnan(solids["last_x"]) | (solids["body"] != NONE)
    np.copyto(solids["last_x"], solids["x"], where=is_still)
    np.copyto(solids["last_y"], solids["y"], where=is_still)
    return solids


def write_bodies(tables: list[Table], bodies: Array) -> None:
    places = _places(tables).items()
    for name, kind, place in _RESULTS:
        values = bodies[name]
        for table, rows in places:
            table.arrays(kind)[place][:] = values[rows]


def remember_positions(tables: list[Table]) -> None:
    for table in tables:
        last_x, last_y = table.arrays(Solid)[_LAST_X:]
        last_x[:], last_y[:] = table.arrays(Position)


def _places(tables: list[Table]) -> dict[Table, slice]:
    places, start = {}, 0
    for table in tables:
        places[table] = slice(start, start := start + table.count)
    return places


def _read(tables: list[Table], record: np.dtype[np.void], links: _Links) -> Array:
    records = np.zeros(sum([table.count for table in tables]), record)  # portable: integers
    for table, rows in _places(tables).items():
        part = records[rows]
        part["entity"] = table.entities()
        for name, kind, place in links:
            part[name] = table.arrays(kind)[place]
    return records


def _check(records: Array, component: str, names: tuple[str, ...]) -> None:
    is_good = np.abs([records[name] for name in names]) <= LARGEST
    if not is_good.all():
        field, row = np.argwhere(~is_good)[0]
        name, bad = names[field], records[row]
        label = _LABELS.get(name, f"{component}.{name}")
        raise ValueError(
            f"entity {bad['entity']}: the {label} of a {component} cannot be {bad[name]}"
        )
