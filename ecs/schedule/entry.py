"""A system or a plain esper processor, with everything that a schedule must know of it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict

import esper

from ecs.schedule.system import (
    Condition,
    FunctionSystem,
    Phase,
    System,
    Target,
    Targets,
    as_targets,
    check_runs_when_called,
    phase_for,
)
from ecs.time.clock import Clock

if TYPE_CHECKING:
    from ecs.schedule.tick import Tick


class Options(TypedDict, total=False):
    """What `add_system` may say of a system, over its own declaration."""

    clock: Clock
    phase: Phase
    after: Targets
    before: Targets
    run_if: Condition
    run_while_paused: bool
    stage: str
    mod: str


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    name: str
    processor: esper.Processor
    run: Callable[[Tick], object]
    clock: Clock
    phase: Phase
    after: tuple[Target, ...]
    before: tuple[Target, ...]
    run_if: Condition | None
    run_while_paused: bool
    stage: str | None
    mod: str | None

    @classmethod
    def of(cls, processor: esper.Processor, name: str, options: Options) -> Entry:
        if not isinstance(processor, esper.Processor):
            fix = "pass an instance" if isinstance(processor, type) else "use @system(clock=...)"
            raise TypeError(f"{name} is not a system; {fix}")
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"add_system has no argument {min(unknown)!r}")

        def setting(key: str) -> Any:
            # A plain processor's own attributes, such as a pygame clock, mean something else.
            declared = processor if isinstance(processor, System) else System
            return options.get(key, getattr(declared, key, None))

        if setting("clock") is None:
            raise TypeError(f"{name} needs a clock: Clock.SIM or Clock.RAW")
        return cls(
            name,
            processor,
            _runner(processor),
            setting("clock"),
            phase_for(setting("clock"), setting("phase")),
            as_targets(setting("after")),
            as_targets(setting("before")),
            _condition(setting("run_if"), processor),
            setting("run_while_paused"),
            options.get("stage"),
            options.get("mod"),
        )

    def answers_to(self, target: Target) -> bool:
        if isinstance(target, str):
            return target in (self.name, name_of(self.processor), self.stage)
        if isinstance(target, type):
            return isinstance(self.processor, target)
        return self.processor is target

    def __str__(self) -> str:
        return f"system {self.name!r}" + (f" of mod {self.mod!r}" if self.mod else "")


def name_of(target: Target) -> str:
    return target if isinstance(target, str) else getattr(target, "__name__", type(target).__name__)


def _runner(processor: esper.Processor) -> Callable[[Tick], object]:
    check_runs_when_called(processor.process)
    if isinstance(processor, FunctionSystem):
        return processor.function
    if isinstance(processor, System):
        return processor.process
    if _takes_argument(processor.process):
        return lambda tick: processor.process(tick.dt)
    return lambda tick: processor.process()


def _condition(run_if: Any, processor: esper.Processor) -> Condition | None:
    # A function of a tick that is stored as a class attribute arrives here bound to the instance.
    if inspect.ismethod(run_if) and run_if.__self__ is processor and not _takes_argument(run_if):
        return run_if.__func__
    return run_if  # type: ignore[no-any-return]


def _takes_argument(function: Callable[..., object]) -> bool:
    kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    return any(kind <= inspect.Parameter.VAR_POSITIONAL for kind in kinds)
