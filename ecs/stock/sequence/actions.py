"""Instructions that act at once."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ecs._util.checks import check_type
from ecs._util.stored_names import stored_as
from ecs.stock.sequence.instruction import (
    Cursor,
    Instruction,
    Turn,
    as_target,
    check_data,
    check_function,
)
from ecs.world import Entity


class _Action(Instruction):
    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float:
        self.act(turn)
        return dt

    def act(self, turn: Turn) -> None:
        raise NotImplementedError


@stored_as("ecs.stock.sequence.Call")
@dataclass(init=False)
class Call(_Action):
    """Calls `function(tick, entity, *arguments)`. It must be a top-level function."""

    function: Callable[..., object]
    arguments: tuple[Any, ...]

    def __init__(self, function: Callable[..., object], /, *arguments: Any) -> None:
        check_function(function)
        check_data(arguments)
        self.function, self.arguments = function, arguments

    def act(self, turn: Turn) -> None:
        turn.call(self.function, self.arguments)


@stored_as("ecs.stock.sequence.Send")
@dataclass
class Send(_Action):
    """Sends a copy of an event."""

    event: object

    def __post_init__(self) -> None:
        _check_instance("Send", self.event)

    def act(self, turn: Turn) -> None:
        turn.tick.send(_copy(turn, self.event))


@stored_as("ecs.stock.sequence.Add")
@dataclass
class Add(_Action):
    """Puts a copy of a component on the sequence's entity, or on `entity`."""

    component: object
    _: KW_ONLY
    entity: Entity | None = None

    def __post_init__(self) -> None:
        _check_instance("Add", self.component)
        self.entity = as_target(self.entity)

    def act(self, turn: Turn) -> None:
        if turn.tick.world.exists(target := turn.target(self.entity)):
            turn.tick.world.add(target, _copy(turn, self.component))


@stored_as("ecs.stock.sequence.Remove")
@dataclass
class Remove(_Action):
    """Takes a type of component off the sequence's entity, or off `entity`."""

    kind: type
    _: KW_ONLY
    entity: Entity | None = None

    def __post_init__(self) -> None:
        check_type(self.kind)
        self.entity = as_target(self.entity)

    def act(self, turn: Turn) -> None:
        if turn.tick.world.exists(target := turn.target(self.entity)):
            turn.tick.world.remove(target, self.kind)


@stored_as("ecs.stock.sequence.Despawn")
@dataclass
class Despawn(_Action):
    """Despawns `entity`, or else the sequence's own."""

    entity: Entity | None = None

    def __post_init__(self) -> None:
        self.entity = as_target(self.entity)

    def act(self, turn: Turn) -> None:
        turn.tick.world.despawn(turn.target(self.entity))


def _check_instance(instruction: str, value: object) -> None:
    if isinstance(value, type):
        raise TypeError(f"{instruction} takes an instance of {value.__name__}, not the class")
    check_data(value)


def _copy(turn: Turn, template: object) -> object:
    """As a prefab makes it, so that nothing done to it changes the script."""
    return turn.tick.world.core.changing().copies_of([template])[0]
