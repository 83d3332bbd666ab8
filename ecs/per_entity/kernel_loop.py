"""Runs a function for the rows of a table, as a kernel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs.kernels.generated import GeneratedModule
from ecs.per_entity.compiler.program import Program
from ecs.time.delta_time import Column
from ecs.world.core import WorldCore
from ecs.world.table import Table

_MOST_TRANSLATIONS = 8
_NO_DTS = np.zeros(0)
_NO_IDS = np.zeros(0, np.int64)
_SPARE_CELL = np.zeros(1, np.int64)

Parts: TypeAlias = list[tuple[Table, Column]]
"""Tables, each with its dt."""
Fallback: TypeAlias = Callable[[Any, bool, Parts, int, int], list[int]]
"""Runs some rows in Python, and returns the ids that it chose."""


class KernelLoop:
    def __init__(
        self, program: Program, translate: Callable[[], Program | None], fallback: Fallback
    ) -> None:
        self._translate, self._fallback = translate, fallback
        self._chooses, self._translations_left = program.chooses, _MOST_TRANSLATIONS
        self._chosen = np.zeros(1, np.int64)
        self._use(program)

    def run(self, tick: Any, world: WorldCore, parts: Parts, skips_stopped: bool) -> Ids | None:
        """The ids for which the function was true. None, having done nothing, if Python must do."""
        module, inputs, chosen = self._module.load(), self._inputs, self._chosen
        if module is None:
            return None
        if not inputs.are_as_assumed():
            self._translate_again()
            return None
        if self._chooses:
            if len(chosen) <= (most := sum([table.count for table, _ in parts])):
                chosen = self._chosen = np.zeros(2 * most + 1, np.int64)
            chosen[0] = 0
        kernel, cells, span = module.run, inputs.read(world), 1
        for table, dt in parts:
            known = self._addresses.get(table)
            addresses = known[1] if known and known[0] is table.ids else self._locate(table)
            same, varied = (dt, _NO_DTS) if isinstance(dt, float) else (0.0, dt.copy())
            row, stop = 0, table.count
            while stop > (
                row := kernel(addresses, cells, same, varied, skips_stopped, chosen, row, stop)
            ):
                # Python takes more rows each time, in case the kernel can do none.
                inputs.write_back(world, cells)
                start, row = row, min(row + span, stop)
                ids = self._fallback(tick, skips_stopped, [(table, dt)], start, row)
                cells, span = inputs.read(world), 2 * span
                if self._chooses:
                    chosen[chosen[0] + 1 :][: len(ids)] = ids
                    chosen[0] += len(ids)
        if inputs.has_writes:
            inputs.write_back(world, cells)
        count = self._chooses and chosen.item(0)
        return chosen[1 : count + 1].copy() if count else _NO_IDS

    def _use(self, program: Program) -> None:
        self._program, self._inputs = program, program.inputs
        self._module = GeneratedModule(program.source)
        # With each table's addresses is its array of ids, which is replaced when they all are.
        self._addresses: WeakKeyDictionary[Table, tuple[Array, Indices]] = WeakKeyDictionary()

    def _translate_again(self) -> None:
        """A helper has been replaced, or a global has another type."""
        if self._translations_left:
            self._translations_left -= 1
            with suppress(TypeError):  # Python can still run it
                self._use(self._translate() or self._program)

    def _locate(self, table: Table) -> Indices:
        program, columns = self._program, table.columns
        arrays: list[Any] = [table.ids]
        arrays += [
            columns[kind][at] if kind in columns else _SPARE_CELL for kind, at in program.columns
        ]
        flags = [kind in table.signature for kind in program.optional]
        addresses = [array.ctypes.data for array in arrays]
        found = np.array([*addresses, *flags, *map(id, program.functions)], np.int64)
        self._addresses[table] = table.ids, found
        return found
