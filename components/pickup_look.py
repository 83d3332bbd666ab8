"""How pickups are shown. None of it is simulation."""

from dataclasses import dataclass

from components.look import Bursts, Look
from components.ranges import Amount, Color, Positive
from ecs import Image, presentation, stored_as


@stored_as("components.pickup_look.PickupLook")
class PickupLook(Look, frozen=True, kw_only=True):
    """A pickup sends out a ring as far as `beacon` every `pulse_time`.

    One that moves has a tail as long as `tail_time` of its flight. One that is collected sets off
    the `burst`, and flies in for `fly_time`, growing to `fly_scale`.
    """

    halo: Image
    tail: Image
    beacon: Amount
    pulse_time: Positive
    tail_time: Amount
    fly_time: Positive
    fly_scale: Positive
    burst: Bursts


@stored_as("components.pickup_look.FlyIn")
@presentation
@dataclass(slots=True)
class FlyIn:
    """The picture of a pickup that was collected at `x, y`, `age` raw seconds ago."""

    image: Image
    color: Color
    x: float
    y: float
    age: float = 0.0
