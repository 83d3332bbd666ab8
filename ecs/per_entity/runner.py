"""Gives a function of components its turn: finds the entities, and loops over them."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ecs._util.arrays import Ids
from ecs.per_entity.compiler.program import translate
from ecs.per_entity.kernel_loop import KernelLoop, Parts
from ecs.per_entity.parameters import Parameter, Role, call
from ecs.per_entity.python_loop import PythonLoop
from ecs.time.delta_time import StepTiming, Timing
from ecs.world.core import WorldCore


class Runner:
    """It keeps nothing of a world, so many scenes can share one."""

    def __init__(
        self,
        function: Callable[..., Any],
        parameters: Sequence[Parameter],
        without: tuple[type, ...],
        compiled: bool,
        then: Callable[[Any, Ids], object] | None,
    ) -> None:
        self._function, self._then, self._without = function, then, without
        components = [each for each in parameters if each.role is Role.COMPONENT]
        self._kinds = tuple(each.kind for each in components if not each.is_optional)
        self._shared = [each for each in parameters if each.role in (Role.RESOURCE, Role.TICK)]
        self._resources = [
            each.kind for each in parameters if each.role is Role.RESOURCE and not each.is_optional
        ]
        self._unchecked = [each.kind for each in components]
        self._compiled: KernelLoop | None = None
        if compiled:
            translated = partial(translate, function, parameters, chooses=then is not None)
            if program := translated():
                self._compiled = KernelLoop(program, translated, self._in_python)
        self._python = PythonLoop(function, parameters, without, is_pure=bool(self._compiled))

    def run(self, tick: Any) -> None:
        world: WorldCore = tick.world.core
        queries = world.queries
        if world.touched or queries.leased or world.storage.backlog:  # a `run_if` has been at it
            world.sync()
            queries.flush()
        if self._unchecked:
            self._warn_of_resources(world)
        if not (tables := queries.query(self._kinds, self._without).tables):
            return
        timing: Timing = tick.core
        skips_stopped = type(timing) is StepTiming
        parts = []
        for table in tables:
            if table.count:
                dt = timing.of_table(table)
                if not (skips_stopped and isinstance(dt, float) and dt == 0):
                    parts.append((table, dt))
        if not parts:
            return
        for kind in self._resources:
            if kind not in world.resources:
                tick.world.resource(kind)  # raises
        chosen = self._compiled.run(tick, world, parts, skips_stopped) if self._compiled else None
        if chosen is None:
            queries.hold([table for table, _ in parts])
            chosen = np.array(self._in_python(tick, skips_stopped, parts), np.int64)
        if self._then and len(chosen):
            world.sync()
            queries.flush()  # so that `then` finds the world the same after either loop
            self._then(tick, chosen)

    def _in_python(
        self, tick: Any, skips_stopped: bool, parts: Parts, start: int = 0, stop: int | None = None
    ) -> list[int]:
        world = tick.world.core
        chosen: list[int] = []
        shared = {each.name: _shared_argument(each, tick) for each in self._shared}
        for table, dt in parts:
            rows: Iterable[int] = range(start, stop or table.count)
            if skips_stopped and not isinstance(dt, float):
                rows = (dt[start:stop].nonzero()[0] + start).tolist()
            chosen += self._python.run(world, table, rows, dt, shared)
        return chosen

    def _warn_of_resources(self, world: WorldCore) -> None:
        kinds, self._unchecked = self._unchecked, []
        for kind in kinds:
            if kind in world.resources and kind not in world.storage.kinds:
                warnings.warn(
                    f"{self._function.__name__} asks for entities with a {kind.__name__}, but that "
                    f"is a resource; annotate it as Res[{kind.__name__}]",
                    stacklevel=1,
                )


def run_once(
    function: Callable[..., Any], parameters: Sequence[Parameter]
) -> Callable[[Any], object]:
    """For a function that takes resources, and no component."""

    return lambda tick: call(
        function, parameters, [_shared_argument(each, tick) for each in parameters]
    )


def _shared_argument(parameter: Parameter, tick: Any) -> Any:
    if parameter.role is Role.RESOURCE:
        world = tick.world
        return (world.try_resource if parameter.is_optional else world.resource)(parameter.kind)
    return tick if parameter.role is Role.TICK else tick.dt
