"""Instructions that move a component's numbers smoothly."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from ecs._util.checks import check_type, finite
from ecs._util.presentation import is_presentation
from ecs._util.stored_names import stored_as
from ecs._util.text import did_you_mean
from ecs.draw import Color
from ecs.easing import linear
from ecs.stock.sequence.instruction import Cursor, Turn, as_target, check_function
from ecs.stock.sequence.waits import Wait
from ecs.stock.sprite import Sprite
from ecs.stock.teleporting import shown_at_once
from ecs.stock.transform import LocalTransform
from ecs.time import Clock
from ecs.world import Entity
from ecs.world.component import ComponentType, fields_of
from ecs.world.fields import Field
from ecs.world.position import Position


@stored_as("ecs.stock.sequence.Start")
@dataclass(slots=True)
class Start:
    """Where a tween's fields began. Those of a cosmetic component must stay out of digests."""

    values: dict[str, float]
    is_cosmetic: bool

    @property
    def __presentation__(self) -> bool:
        return self.is_cosmetic


@stored_as("ecs.stock.sequence.TweenTo")
@dataclass(init=False)
class TweenTo(Wait):
    """Moves fields of a component to these values, as in `TweenTo(Position, 2, x=100)`.

    The component is on the sequence's entity, or on `entity`. If it goes, the tween only waits.
    """

    kind: type
    values: dict[str, float]
    ease: Callable[[float], float]
    entity: Entity | None

    def __init__(
        self,
        kind: type,
        /,
        seconds: float,
        *,
        ease: Callable[[float], float] = linear,
        entity: int | None = None,
        **values: float | Color,
    ) -> None:
        check_type(kind)
        check_function(ease)
        super().__init__(seconds)
        if not values:
            raise TypeError(f"name the fields of {kind.__name__} to tween, as in x=100")
        self.kind, self.ease, self.entity = kind, ease, as_target(entity)
        self.values = {name: self._checked(name, value) for name, value in values.items()}

    def run(self, turn: Turn, cursor: Cursor, dt: float) -> float | None:
        world, target = turn.tick.world, turn.target(self.entity)
        if not cursor.begun and world.exists(target):
            held: object = world.get(target, self.kind)
            values = {name: getattr(held, name) for name in self.values}
            cursor.start = Start(values, is_presentation(held))
        left = super().run(turn, cursor, dt)
        component: object = world.try_get(target, self.kind)
        if component is not None and cursor.start:
            share = 1.0
            if left is None and self.seconds:
                share = self.ease(max(cursor.elapsed, 0.0) / self.seconds)
            with shown_at_once(world, target) if self._jumps(turn) else nullcontext():
                for name, start in cursor.start.values.items():
                    field = _column_field(self.kind, name)
                    setattr(component, name, _between(field, start, self._end(name, start), share))
        return left

    def _jumps(self, turn: Turn) -> bool:
        """Whether it changes a pose other than by a step's worth of motion."""
        is_gradual = turn.sequence.clock is Clock.SIM and self.seconds and not turn.is_skipping
        return not is_gradual and self.kind in (Position, LocalTransform, Sprite)

    def _checked(self, name: str, value: Any) -> float:
        field = _tweenable(self.kind, name)
        checked: float = field.check(value) if field else value
        finite(f"{self.kind.__name__}.{name}", checked)
        return checked

    def _end(self, name: str, start: float) -> float:
        return self.values[name]


@stored_as("ecs.stock.sequence.TweenBy")
class TweenBy(TweenTo):
    """`TweenTo`, by these amounts from where the fields are as it begins."""

    def _checked(self, name: str, value: Any) -> float:
        field = _tweenable(self.kind, name)
        if field and field.is_color:
            raise TypeError(f"{field.label} is a colour, which has no amounts; use TweenTo")
        return finite(f"{self.kind.__name__}.{name}", value)

    def _end(self, name: str, start: float) -> float:
        return start + self.values[name]


def _column_field(kind: type, name: str) -> Field | None:
    return next((field for field in fields_of(kind) if field.name == name), None)


def _tweenable(kind: type, name: str) -> Field | None:
    known = [*getattr(kind, "__dataclass_fields__", ()), *getattr(kind, "__match_args__", ())]
    if (known or isinstance(kind, ComponentType)) and name not in known:
        raise TypeError(f"{kind.__name__} has no field {name!r}{did_you_mean(name, known)}")
    field = _column_field(kind, name)
    if field and (field.kind not in (float, int) or field.is_entity):
        raise TypeError(f"{field.label} is not a number, so it cannot be tweened")
    return field


def _between(field: Field | None, start: float, end: float, share: float) -> float:
    """An easing may overshoot, so the result is held to what the field allows."""
    value = end if share == 1 else start + (end - start) * share
    if field is None:
        return value
    if field.is_color:
        channels = zip(int(start).to_bytes(3), int(end).to_bytes(3), strict=True)
        return int.from_bytes(min(max(round(a + (b - a) * share), 0), 255) for a, b in channels)
    if field.kind is int:
        return round(value)
    return max(value, 0.0) if field.non_negative else value
