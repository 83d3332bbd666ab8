"""How a system is declared, and what a schedule is told of it."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeAlias, TypedDict, TypeVar

import esper

from ecs._util.arrays import Ids
from ecs._util.checks import check_runs_when_called, check_type, whole
from ecs._util.clock import Clock
from ecs.app.processor import call_for
from ecs.app.tick import Tick
from ecs.per_entity.parameters import Annotations, Role
from ecs.per_entity.runner import Runner, run_once
from ecs.schedule.entry import Entry, Processor, Targets, as_targets, is_processor
from ecs.schedule.phase import Phase, phase_for
from ecs.world.matching import excluded_kinds

P = ParamSpec("P")
R = TypeVar("R")

Condition: TypeAlias = Callable[[Tick], bool]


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


class FunctionSystem(System, Generic[P, R]):
    """What `@system` makes. Calling it calls the function, as a test would."""

    def __init__(
        self,
        annotations: Annotations,
        without: tuple[type, ...],
        compiled: bool,
        then: Callable[[Tick, Ids], object] | None,
    ) -> None:
        self.function = function = annotations.function
        self.__name__: str = getattr(function, "__name__", type(function).__name__)
        self.__doc__ = function.__doc__
        self._annotations = annotations
        self._without, self._compiled, self._then = without, compiled, then

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)  # type: ignore[return-value]

    def process(self, tick: Tick) -> None:
        self.run(tick)

    @cached_property
    def run(self) -> Callable[[Tick], object]:
        """Made when the system is first added, since its helpers may be defined below it."""
        takes_tick = self._annotations.take_only_tick(Tick)
        parameters = [] if takes_tick else self._annotations.parameters(Tick)
        if any(each.role in (Role.COMPONENT, Role.ENTITY) for each in parameters):
            if self._then and self._annotations.returns_nothing():
                raise TypeError(
                    f"{self.__name__} must return a bool, or its `then` is never called"
                )
            return Runner(self.function, parameters, self._without, self._compiled, self._then).run
        if self._without or self._compiled or self._then:
            raise TypeError(
                f"{self.__name__} takes no component, so it runs once and cannot use "
                "`without`, `compiled` or `then`"
            )
        return self.function if takes_tick else run_once(self.function, parameters)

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
    without: Iterable[type] = (),
    compiled: bool = False,
    then: Callable[[Tick, Ids], object] | None = None,
) -> Callable[[Callable[P, R]], FunctionSystem[P, R]]:
    """Make a function into a system. `SIM` defaults to `FIXED`, and `RAW` to `UPDATE`.

    A function of a `Tick` runs once. A function of components runs for each entity that has them
    all and nothing in `without`. `compiled=True` makes a numba loop of it, and `then` is called
    with the tick and the ids for which it returned true, if there are any.

    Example:
        ```python
        from ecs import Clock, Scene, Velocity, system


        @system(clock=Clock.SIM)
        def fall(velocity: Velocity, dt: float) -> None:
            velocity.y += 900 * dt


        Scene().add_system(fall)
        ```
    """
    phase_for(clock, phase)  # refuses a bad pair where it is written
    after, before, without = as_targets(after), as_targets(before), excluded_kinds(without)
    for kind in without:
        check_type(kind)
    if then is not None:
        check_runs_when_called(then)

    def decorate(function: Callable[P, R]) -> FunctionSystem[P, R]:
        check_runs_when_called(function)
        annotations = Annotations(function, sys._getframe(1).f_locals)
        made: FunctionSystem[P, R] = FunctionSystem(annotations, without, compiled, then)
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
    name: str
    mod: str


def entry_for(processor: Processor, name: str, options: Options) -> Entry:
    if not is_processor(processor):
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
        options.get("name", name),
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


def _runner(processor: Processor) -> Callable[[Tick], object]:
    check_runs_when_called(processor.process)
    if isinstance(processor, FunctionSystem):
        return processor.run
    if isinstance(processor, System):
        return processor.process
    call = call_for(processor)
    return lambda tick: call(processor, tick.dt, {})


def _condition(run_if: Any, processor: Processor) -> Condition | None:
    # A function of a tick that is stored as a class attribute arrives here bound to the instance.
    if inspect.ismethod(run_if) and run_if.__self__ is processor and not _takes_argument(run_if):
        return run_if.__func__
    return run_if  # type: ignore[no-any-return]


def _takes_argument(function: Callable[..., object]) -> bool:
    kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    return any(kind <= inspect.Parameter.VAR_POSITIONAL for kind in kinds)
