"""Instructions that hold others."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ecs._util.checks import non_negative, whole
from ecs._util.stored_names import stored_as
from ecs.stock.sequence.instruction import Cursor, Instruction, Turn

Script: TypeAlias = "Instruction | Iterable[Script]"
"""An instruction, or a list of them to run in order."""


@stored_as("ecs.stock.sequence.Repeat")
@dataclass(init=False)
class Repeat(Instruction):
    """Runs its instructions in order, for ever or so many `times`."""

    script: tuple[Instruction, ...]
    times: int | None

    def __init__(self, *script: Script, times: int | None = None) -> None:
        self.script, self.times = flattened(script), times
        if times is not None:
            non_negative("times", whole("times", times))
        elif not self.takes_time:
            raise ValueError("this Repeat would loop for ever in no time; put a Wait in it")

    @property
    def takes_time(self) -> bool:
        return self.times != 0 and any(each.takes_time for each in self.script)

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        while self.script:
            passes, place = divmod(cursor.count, len(self.script))
            if passes == self.times:
                break
            if self.times is None and turn.is_skipping and not (place or cursor.inner):
                break  # it has no end to skip to, so it stops after a whole pass
            inner = next(filter(None, cursor.inner), None) or Cursor()
            cursor.inner = [inner]
            left = turn.run(self.script[place], inner, dt)
            if left is None:
                return None
            dt, cursor.count, cursor.inner = left, cursor.count + 1, []
        return dt


@stored_as("ecs.stock.sequence.Together")
@dataclass(init=False)
class Together(Instruction):
    """Runs its branches side by side, until the last ends. A branch may be a list."""

    branches: tuple[Instruction, ...]

    def __init__(self, *branches: Script) -> None:
        self.branches = tuple(Repeat(each, times=1) for each in branches)

    @property
    def takes_time(self) -> bool:
        return any(each.takes_time for each in self.branches)

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        if not cursor.begun:
            cursor.inner = [Cursor() for _ in self.branches]
        least = dt
        for place, (branch, inner) in enumerate(zip(self.branches, cursor.inner, strict=True)):
            if inner and (left := turn.run(branch, inner, dt)) is not None:
                cursor.inner[place], least = None, min(least, left)
        return None if any(cursor.inner) else least


def flattened(script: Script) -> tuple[Instruction, ...]:
    if isinstance(script, Instruction):
        return (script,)
    if isinstance(script, str) or not isinstance(script, Iterable):
        hint = "; to call a function, use Call(function)" if callable(script) else ""
        if isinstance(script, type):
            hint = f"; did you mean {script.__name__}(...)?"
        raise TypeError(
            f"a script holds instructions such as Wait, TweenTo and Send, not {script!r}{hint}"
        )
    return tuple(instruction for each in script for instruction in flattened(each))
