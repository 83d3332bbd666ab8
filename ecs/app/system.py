"""How a system is declared, and what a schedule is told of it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import esper

from ecs._util.checks import check_runs_when_called, whole
from ecs._util.clock import Clock
from ecs.schedule.entry import Entry, Targets, as_targets
from ecs.schedule.phase import Phase, phase_for

if TYPE_CHECKING:
    from ecs.app.tick import Tick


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
    """Make a function of a `Tick` into a system. `SIM` defaults to `FIXED`, `RAW` to `UPDATE`.

    Example:
        ```python
        from ecs import Clock, Scene, Tick, Velocity, system


        @system(clock=Clock.SIM)
        def fall(tick: Tick) -> None:
            for batch in tick.batches(Velocity):
                batch[Velocity].y += 900 * batch.dt


        Scene().add_system(fall)
        ```
    """
    phase_for(clock, phase)  # refuses a bad pair where it is written
    after, before = as_targets(after), as_targets(before)

    def decorate(function: Callable[[Tick], object]) -> System:
        check_runs_when_called(function)
        made = FunctionSystem(function)
        made.clock, made.phase, made.after, made.before = clock, phase, after, before
        made.run_if, made.run_while_paused = run_if, run_while_paused
        return made

    return decorate


class Options(TypedDict, total=False):
    """What `add_system` may say of a system, over its own declaration."""

    clock: Clock
    phase: Phase
    after: Targets
    before: Targets
    run_if: Condition
    run_while_paused: bool
    priority: int
    stage: str
    mod: str


def entry_for(processor: esper.Processor, name: str, options: Options) -> Entry:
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
    return Entry(
        name,
        processor,
        _runner(processor),
        setting("clock"),
        phase_for(setting("clock"), setting("phase")),
        as_targets(setting("after")),
        as_targets(setting("before")),
        _condition(setting("run_if"), processor),
        setting("run_while_paused"),
        whole("priority", options["priority"]) if "priority" in options else None,
        options.get("stage"),
        options.get("mod"),
    )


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
