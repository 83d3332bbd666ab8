"""What all of a script's instructions share. They never change: a `Cursor` holds the progress."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from inspect import isroutine
from types import FunctionType
from typing import TYPE_CHECKING

from ecs._util.checks import check_runs_when_called
from ecs._util.clock import Clock
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.app import Tick

if TYPE_CHECKING:
    from ecs.stock.sequence.sequence import Sequence
    from ecs.stock.sequence.tweens import Start

_MOST_INSTRUCTIONS = 100_000  # that one sequence may run in a tick


@stored_as("ecs.stock.sequence.Cursor")
@dataclass(slots=True)
class Cursor:
    """How far one instruction has got. Each kind uses the fields that it needs."""

    begun: bool = False
    elapsed: float = 0.0
    count: int = 0
    start: Start | None = None
    inner: list[Cursor | None] = field(default_factory=list)


@dataclass(slots=True)
class Turn:
    """One sequence's run in one tick."""

    tick: Tick
    entity: int
    sequence: Sequence
    passed: dict[int, float] = field(default_factory=dict)  # by a condition's `id`, the time left
    count: int = 0

    @property
    def is_skipping(self) -> bool:
        return self.sequence.skipping

    def target(self, entity: int | None) -> int:
        return self.entity if entity is None else entity

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        """A save chooses both of these, so it must not reach the engine's own functions."""
        if function.__module__.partition(".")[0] in ("ecs", "builtins"):
            raise TypeError(f"a script calls the game's functions, not {function.__qualname__}")
        return function(self.tick, self.entity, *arguments)

    def take_press(self, action: str) -> bool:
        """Consume a press, if there is one. It may have waited while the entity was stopped."""
        common = self.tick.input
        own = self.tick.input_for(self.entity) if self.sequence.clock is Clock.SIM else common
        if is_pressed := own.pressed(action):
            own.consume(action)
            common.consume(action)
        return is_pressed

    def run(self, instruction: Instruction, cursor: Cursor, dt: float) -> float | None:
        """As `Instruction.run`, unless an earlier one has ended or replaced the sequence."""
        if self.sequence.done:
            return None
        self.count += 1
        if self.count > _MOST_INSTRUCTIONS:
            raise ValueError(
                f"the sequence of entity {self.entity} ran over {_MOST_INSTRUCTIONS} "
                "instructions at once; put a longer Wait in its Repeat"
            )
        left = instruction.run(self, cursor, dt)
        cursor.begun = True
        return left


@shared
class Instruction:
    """One line of a script."""

    @property
    def takes_time(self) -> bool:
        """Whether a loop round it can rest."""
        return False

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        """Spend `dt`. Returns what is left of it if this has ended, and otherwise None."""
        raise NotImplementedError


def as_target(entity: int | None) -> int | None:
    return None if entity is None else operator.index(entity)


def check_function(function: object) -> None:
    """Refuse now what a save would refuse long afterwards."""
    if not isinstance(function, FunctionType) or "<" in function.__qualname__:
        name = getattr(function, "__qualname__", function)
        raise TypeError(
            f"a script cannot hold {name}, because a save knows a function by its name. Define "
            "it with `def` at the top level of a module, and pass what it needs as arguments, "
            "as in Call(fire, 12)"
        )
    check_runs_when_called(function)


def check_data(value: object) -> None:
    """The same for the functions among some arguments, or among an object's attributes."""
    waiting, seen = [value, *getattr(value, "__dict__", {}).values()], set()
    for each in waiting:
        if isroutine(each) or isinstance(each, partial):
            check_function(each)
        elif isinstance(each, list | tuple | set | dict) and id(each) not in seen:
            seen.add(id(each))
            waiting += each.values() if isinstance(each, dict) else each
