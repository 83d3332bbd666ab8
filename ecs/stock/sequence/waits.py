"""Instructions that wait."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs._util.checks import non_negative
from ecs._util.stored_names import stored_as
from ecs.stock.sequence.instruction import Cursor, Instruction, Turn, check_data, check_function
from ecs.time.totals import EPSILON


@stored_as("ecs.stock.sequence.Wait")
@dataclass
class Wait(Instruction):
    """Waits for some seconds. What is left of the step goes to the next instruction."""

    seconds: float

    def __post_init__(self) -> None:
        self.seconds = non_negative("seconds", self.seconds)

    @property
    def takes_time(self) -> bool:
        return self.seconds > EPSILON

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        if turn.is_skipping:
            return 0.0
        cursor.elapsed += dt
        left = cursor.elapsed - self.seconds
        return left if left >= -EPSILON else None


@stored_as("ecs.stock.sequence.WaitUntil")
@dataclass(init=False)
class WaitUntil(Instruction):
    """Waits until `condition(tick, entity, *arguments)` is true. It takes a top-level function."""

    condition: Callable[..., object]
    arguments: tuple[Any, ...]

    def __init__(self, condition: Callable[..., object], /, *arguments: Any) -> None:
        check_function(condition)
        check_data(arguments)
        self.condition, self.arguments = condition, arguments

    @property
    def takes_time(self) -> bool:
        return True

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        if turn.is_skipping:
            return 0.0
        # A loop has come round in no time, and goes on in the next tick.
        if turn.passed.get(id(self)) == dt:
            return None
        if not turn.call(self.condition, self.arguments):
            return None
        left = turn.passed[id(self)] = 0.0 if cursor.begun else dt
        return left


@stored_as("ecs.stock.sequence.WaitForPress")
@dataclass
class WaitForPress(Instruction):
    """Waits for a new press of an action, and consumes it."""

    action: str

    def __post_init__(self) -> None:
        if not isinstance(self.action, str):
            raise TypeError(f"WaitForPress takes the name of an action, not {self.action!r}")

    @property
    def takes_time(self) -> bool:
        return True

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        if turn.is_skipping:
            return 0.0
        # The press that opened a dialogue must not also turn its first page.
        return 0.0 if cursor.begun and turn.take_press(self.action) else None
