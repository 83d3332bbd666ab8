"""A system or a plain esper processor, with everything that a schedule must know of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, cast

from ecs._util.clock import Clock
from ecs.schedule.phase import Phase


class Processor(Protocol):
    """A system, or any other object with a `process` method."""

    @property
    def process(self) -> Callable[..., object]: ...


def is_processor(thing: object) -> bool:
    return not isinstance(thing, type) and callable(getattr(thing, "process", None))


Target: TypeAlias = str | Processor | type
"""A system, its class or its name, or the name of a stage."""
Targets: TypeAlias = Target | Iterable[Target]


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """`run` and `run_if` take a tick, of which a schedule knows nothing."""

    name: str
    processor: Processor
    run: Callable[[Any], object]
    clock: Clock
    phase: Phase
    after: tuple[Target, ...]
    before: tuple[Target, ...]
    run_if: Callable[[Any], bool] | None
    run_while_paused: bool
    priority: int | None  # over the processor's own
    stage: str | None
    mod: str | None
    replaced: Entry | None = None  # whose place it took, and whose names it answers to
    replaced_by: str | None = None
    disabled_by: str | None = None

    def answers_to(self, target: Target) -> bool:
        if self.replaced and self.replaced.answers_to(target):
            return True
        if isinstance(target, str):
            return target in (self.name, name_of(self.processor), self.stage)
        if isinstance(target, type):
            return isinstance(self.processor, target)
        return self.processor is target

    def __str__(self) -> str:
        mod = self.replaced_by or self.mod
        return f"system {self.name!r}" + (f" of mod {mod!r}" if mod else "")


def name_of(target: Target) -> str:
    return target if isinstance(target, str) else getattr(target, "__name__", type(target).__name__)


def as_targets(targets: Targets) -> tuple[Target, ...]:
    several = isinstance(targets, Iterable) and not (
        isinstance(targets, str) or is_processor(targets)
    )
    return tuple(map(check_target, cast(Iterable[object], targets) if several else [targets]))


def check_target(target: object) -> Target:
    if not (isinstance(target, str | type) or is_processor(target)):
        raise TypeError(f"expected a system, its class, its name or a stage, not {target!r}")
    return cast(Target, target)


@dataclass(frozen=True, slots=True)
class SystemInfo:
    """One line of `scene.schedule`. `stage` and `mod` are None unless `add_system` was told.

    `replaced_by` and `disabled_by` name a mod that has done that to the system.
    """

    name: str
    clock: Clock
    phase: Phase
    stage: str | None
    mod: str | None
    replaced_by: str | None = None
    disabled_by: str | None = None
