"""How a system is declared."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, TypeAlias, cast

import esper

from ecs.time.clock import Clock, check_clock

if TYPE_CHECKING:
    from ecs.schedule.tick import Tick


class Phase(IntEnum):
    """The parts of a frame, in order. `FIXED` runs once for each step, the others once."""

    INPUT = 1
    FIXED = 2
    UPDATE = 3
    RENDER = 4


Target: TypeAlias = str | esper.Processor | type[esper.Processor]
"""A system, its class or its name, or the name of a stage."""
Targets: TypeAlias = Target | Iterable[Target]
Condition: TypeAlias = "Callable[[Tick], bool]"


class System(esper.Processor):
    """Base of systems written as classes. The attributes are the arguments of `@system`."""

    clock: Clock
    phase: Phase | None = None
    after: Targets = ()
    before: Targets = ()
    run_if: Callable[..., bool] | None = None
    run_while_paused: bool = False

    def process(self, tick: Tick) -> None:
        """Do the system's work for one step or frame."""
        raise NotImplementedError(f"{type(self).__name__} must define process(self, tick)")


class FunctionSystem(System):
    def __init__(self, function: Callable[[Tick], object]) -> None:
        self.function = function
        self.__name__: str = getattr(function, "__name__", type(function).__name__)
        self.__doc__ = function.__doc__

    def process(self, tick: Tick) -> None:
        self.function(tick)

    def __repr__(self) -> str:
        return f"<system {self.__name__}>"


def system(
    *,
    clock: Clock,
    phase: Phase | None = None,
    after: Targets = (),
    before: Targets = (),
    run_if: Condition | None = None,
    run_while_paused: bool = False,
) -> Callable[[Callable[[Tick], object]], System]:
    """Make a function of a `Tick` into a system. `SIM` defaults to `FIXED`, `RAW` to `UPDATE`."""
    phase_for(clock, phase)  # refuses a bad pair where it is written
    after, before = as_targets(after), as_targets(before)

    def decorate(function: Callable[[Tick], object]) -> System:
        check_runs_when_called(function)
        made = FunctionSystem(function)
        made.clock, made.phase, made.after, made.before = clock, phase, after, before
        made.run_if, made.run_while_paused = run_if, run_while_paused
        return made

    return decorate


def as_targets(targets: Targets) -> tuple[Target, ...]:
    several = isinstance(targets, Iterable) and not isinstance(targets, str | esper.Processor)
    return tuple(map(check_target, cast(Iterable[object], targets) if several else [targets]))


def check_target(target: object) -> Target:
    if not isinstance(target, str | type | esper.Processor):
        raise TypeError(f"expected a system, its class, its name or a stage, not {target!r}")
    return target


def check_runs_when_called(function: Callable[..., object]) -> None:
    tests = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(test(function) for test in tests):
        name = getattr(function, "__qualname__", function)
        raise TypeError(f"{name} is async or a generator, so its body would never run")


def phase_for(clock: Clock, phase: Phase | None) -> Phase:
    check_clock(clock)
    if phase is None:
        return Phase.FIXED if clock is Clock.SIM else Phase.UPDATE
    if not isinstance(phase, Phase):
        raise TypeError(f"phase must be a Phase, not {phase!r}")
    if phase is Phase.FIXED and clock is Clock.RAW:
        raise ValueError("a Clock.RAW system cannot run in Phase.FIXED: steps are sim time")
    return phase
