"""How happenings and their outcomes are shown. None of it is simulation."""

from components.look import Bursts, Look
from components.ranges import Amount, Color, Count, Positive
from ecs import Image, stored_as


@stored_as("components.happening_look.HappeningLook")
class HappeningLook(Look, frozen=True, kw_only=True):
    """A ring is captioned within `caption_range` of its edge.

    The nearest `markers` within `marker_range` are pointed to. Its pips are `pip_gap` apart.
    """

    pip: Image
    pip_gap: Positive
    halo: Image
    pulse_time: Positive
    caption_range: Positive
    marker_range: Amount
    markers: Count


@stored_as("components.happening_look.OutcomeLook")
class OutcomeLook(Look, frozen=True, kw_only=True):
    """A comet falls from `comet_height` away. What is about to end fades for `fade_time`.

    Under star power the ship has `star_color`, and sheds a `sparkle` at `sparkle_rate`.
    """

    cross: Image
    mote: Image
    comet: Image
    comet_height: Amount
    fade_time: Positive
    star_color: Color
    sparkle: Bursts
    sparkle_rate: Amount
