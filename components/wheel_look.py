"""How the wheel is shown. None of it is simulation."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from components.look import Look
from components.ranges import Color, Positive, Share
from ecs import NO_ENTITY, Entity, Image, presentation, stored_as


@stored_as("components.wheel_look.WheelStage")
class WheelStage(IntEnum):
    CHOOSING = 0
    SPINNING = 1
    RESULT = 2


@stored_as("components.wheel_look.WheelLook")
class WheelLook(Look, frozen=True, kw_only=True):
    """A spin makes at least `turns` in `spin_time`. Times are raw seconds.

    The pointer swings back from a peg in `flick_time`, and a prize that was won turns into its
    penalty in `turn_time`.
    """

    fade_time: Positive
    spin_time: Positive
    result_time: Positive
    turn_time: Positive
    flick_time: Positive
    turns: Annotated[int, Meta(ge=0, le=100)]
    shade: Share
    color: Color
    pointer: Image
    hub: Image
    bulb: Image


@stored_as("components.wheel_look.WheelMenu")
@presentation
@dataclass(slots=True)
class WheelMenu:
    """A resource: `screen` has been up for `age`, and in its `stage` for `stage_age`.

    The wheel has `turned` by so many slices, on its way from `start` to `end` for the last of
    `spins`. The pointer is bent by `flick`, from 0 to 1.
    """

    screen: Entity = NO_ENTITY
    age: float = 0.0
    stage: WheelStage = WheelStage.CHOOSING
    stage_age: float = 0.0
    spins: int = 0
    turned: float = 0.5
    start: float = 0.5
    end: float = 0.5
    flick: float = 0.0
