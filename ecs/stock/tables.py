"""The tables themselves, for stock systems, which run in every step and need no batch's checks."""

from typing import TypeAlias

from ecs.app import Tick
from ecs.time.delta_time import Column
from ecs.world.table import Table

TimedTable: TypeAlias = tuple[Table, Column]
"""A table that has rows, and their dt."""
_Kinds: TypeAlias = tuple[type, ...]


def filled_tables(tick: Tick, kinds: _Kinds, without: _Kinds = ()) -> list[Table]:
    """The tables behind `world.batches`. Finish with them before any other call to the world."""
    core = tick.world.core
    if core.touched:
        core.sync()
    core.queries.flush_unless_borrowed()
    if core.storage.before_access:
        core.storage.before_access()
    return [table for table in core.queries.query(kinds, without).tables if table.count]


def timed_tables(tick: Tick, kinds: _Kinds, without: _Kinds = ()) -> list[TimedTable]:
    """`filled_tables`, each with its dt. Stopped rows are among them."""
    dt_of = tick.core.of_table
    return [(table, dt_of(table)) for table in filled_tables(tick, kinds, without)]
